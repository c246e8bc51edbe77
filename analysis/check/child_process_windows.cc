#ifdef _WIN32

#include <windows.h>

#include <memory>

#include "analysis/check/child_process.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

// So that the C runtime of the child splits the line into the same words. Backslashes are plain
// unless a quote follows them.
std::string Quoted(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\n\"") == std::string_view::npos)
    return std::string(word);
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

[[noreturn]] void FailTo(std::string_view verb, const std::string& program) {
  Fail("cannot {} {}: {}", verb, program,
       std::system_category().message(static_cast<int>(GetLastError())));
}

}  // namespace

// A job adds up the time of the command and of all that it starts.
void RunChild(std::vector<std::string> argv, MeasuredCommand& measured) {
  std::string line;
  for (const std::string& word : argv) line += (line.empty() ? "" : " ") + Quoted(word);
  STARTUPINFOA start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                        .hStdOutput = GetStdHandle(STD_ERROR_HANDLE),
                        .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child = {};
  const Handle job(CreateJobObjectA(nullptr, nullptr), CloseHandle);
  if (!job || !CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED,
                              nullptr, nullptr, &start, &child))
    FailTo("start", argv.front());
  const Handle process(child.hProcess, CloseHandle);
  const Handle thread(child.hThread, CloseHandle);
  const bool is_counted = AssignProcessToJobObject(job.get(), process.get());
  ResumeThread(thread.get());
  DWORD code = 0;
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION usage = {};
  if (WaitForSingleObject(process.get(), INFINITE) != WAIT_OBJECT_0 ||
      !GetExitCodeProcess(process.get(), &code) || !is_counted ||
      !QueryInformationJobObject(job.get(), JobObjectBasicAccountingInformation, &usage,
                                 sizeof usage, nullptr))
    FailTo("measure", argv.front());
  measured.cpu_ns =
      100 * static_cast<Real>(usage.TotalUserTime.QuadPart + usage.TotalKernelTime.QuadPart);
  if (code != 0) measured.failure = fmt::format("the command exited with code {}", code);
}

}  // namespace stackproof

#endif
