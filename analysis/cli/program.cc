#include "analysis/cli/program.h"

#include <csignal>
#include <iostream>

#include "analysis/support/error.h"
#include "analysis/support/text.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace stackproof {

int RunProgram(std::string_view name, int error_code, const std::function<int()>& body) noexcept {
#ifdef _WIN32
  SetConsoleOutputCP(CP_UTF8);
  _setmode(_fileno(stdout), _O_BINARY);  // The same bytes on every platform.
#else
  // A quota is then an error like a full disk, after which half-written files are removed.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
  try {
    const int code = body();
    if (!std::cout.flush()) Fail("cannot write to the standard output");
    return code;
  } catch (const std::bad_alloc&) {
    std::cerr << name << ": out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << name << ": " << Printable(error.what()) << '\n';
  }
  return error_code;
}

}  // namespace stackproof
