#include "analysis/support/file.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "analysis/support/error.h"
#include "analysis/support/large_buffer.h"
#include "analysis/support/limits.h"

namespace stackproof {
namespace {

[[noreturn]] void FailWithErrno(const fs::path& path, std::string_view verb) {
  Fail("{}: cannot {}: {}", path.string(), verb, std::generic_category().message(errno));
}

void WriteInPlace(const fs::path& path, const fs::path& shown_as,
                  const std::function<void(std::ostream&)>& write) {
  // Captures run to hundreds of megabytes, which the default buffer would write 8 KiB at a time.
  std::vector<char> buffer(size_t{1} << 18);
  std::ofstream out;
  out.rdbuf()->pubsetbuf(buffer.data(), std::ssize(buffer));
  out.open(path, std::ios::binary);
  if (!out) FailWithErrno(shown_as, "write");
  write(out);
  out.close();
  if (!out) FailWithErrno(shown_as, "write");
}

}  // namespace

void ReadInPieces(const fs::path& path, const std::function<void(std::string_view)>& take) {
  std::error_code error;
  if (fs::is_directory(path, error)) Fail("{}: is a folder, not a file", path.string());
  std::ifstream in(path, std::ios::binary);
  if (!in) FailWithErrno(path, "read");
  const std::string subject = path.string() + ": its size";
  if (const auto size = fs::file_size(path, error); !error)
    CheckLimit(Limit::kFileBytes, size, subject);
  std::array<char, 1 << 16> piece{};
  for (uint64_t total = 0; in.read(piece.data(), piece.size()) || in.gcount() > 0;) {
    const auto size = static_cast<size_t>(in.gcount());
    CheckLimit(Limit::kFileBytes, total += size, subject);
    take({piece.data(), size});
  }
  if (in.bad()) FailWithErrno(path, "read");
}

std::string ReadFile(const fs::path& path) {
  std::string bytes;
  ReadInPieces(path, [&](std::string_view piece) {
    if (std::error_code error; bytes.empty()) {
      if (const auto size = fs::file_size(path, error); !error) ReserveToFill(bytes, size);
    }
    bytes += piece;
  });
  return bytes;
}

std::string StartOfFile(const fs::path& path, size_t size) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return "";
  std::string start(size, '\0');
  std::ifstream in(path, std::ios::binary);
  start.resize(static_cast<size_t>(in.read(start.data(), std::ssize(start)).gcount()));
  return start;
}

void WriteFile(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  if (fs::is_directory(path, error)) Fail("{}: is a folder, not a file", path.string());
  if (fs::is_other(path, error)) {
    WriteInPlace(path, path, write);
    return;
  }
  fs::path target = fs::weakly_canonical(path, error);  // Replace a link's file, not the link.
  if (error) target = path;
  static std::atomic<int> counter = 0;
  const fs::path partial = target.parent_path() / fmt::format(".{}-{}.tmp", getpid(), ++counter);
  try {
    WriteInPlace(partial, path, write);
    if (const fs::file_status old = fs::status(target, error); !error) {
      fs::permissions(partial, old.permissions(), error);
    }
    fs::rename(partial, target, error);
    if (error) Fail("{}: cannot write: {}", path.string(), error.message());
  } catch (...) {
    fs::remove(partial, error);
    throw;
  }
}

fs::path Vacated(fs::path path) {
  fs::remove(path);
  return path;
}

bool IsSameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

void RefuseToOverwrite(const fs::path& output, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    if (IsSameFile(output, input)) {
      Fail("{}: is also an input; name another file for the output", output.string());
    }
  }
}

}  // namespace stackproof
