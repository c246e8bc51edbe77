#include "analysis/formats/foreign.h"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <deque>
#include <set>

#include "analysis/formats/compression.h"
#include "analysis/formats/protobuf/wire.h"
#include "analysis/formats/reader.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct Signature {
  const char* start;  // A regex for the file's first bytes.
  ForeignFormat format;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {R"((?:PERFILE2|2ELIFREP).{0,7}\x00)",
     {"a recording of perf", "perf script -i FILE > profile.perf"}},
    {R"(MOJ[\x01-\x08])", {"a MOJO file of Austin", "mojo2austin FILE profile.austin"}},
    {R"(memray\x00)",
     {"a capture of memray", "memray transform speedscope -o profile.speedscope.json FILE"}},
    {R"(v [0-9a-f]{5,6} [0-9a-f]+\n[XxI] )",
     {"a recording of heaptrack", "heaptrack_print --file FILE --print-flamegraph profile.folded"}},
    {R"(go 1\.\d+ trace\x00)",
     {"an execution trace of Go", "go tool trace -pprof=sync FILE > profile.pprof"}},
    {R"((?:HCAT|TACH).{0,3}\x00)",
     {"a binary recording of Python's profiling.sampling",
      "python -m profiling.sampling replay --collapsed -o profile.collapsed FILE"}},
    {R"(NYTProf \d+ \d+\n[#:])", {"a recording of NYTProf", "nytprofcalls FILE > profile.folded"}},
    {R"(\x04\x08\{.:\x0cversionf)",
     {"a Marshal dump of stackprof", "stackprof --json FILE > profile.stackprof"}},
});

constexpr ForeignFormat kPerfetto = {"a trace of Perfetto", "traceconv profile --perf FILE"};

// It has no magic number. It is a list of packets in field 1, and they have a timestamp or the
// number of their sequence. The formats that we read have neither in their field 1.
bool IsPerfetto(std::string_view bytes) {
  constexpr int kPacketsToTry = 16;
  constexpr int kTimestamp = 8;
  constexpr int kSequence = 10;
  if (Content(bytes.substr(0, 512)).is_text()) return false;
  bool has_sign = false;
  FieldReader trace({bytes});
  for (int i = 0; i < kPacketsToTry; ++i) {
    const auto packet = trace.NextLeniently();
    if (!packet) break;
    if (packet->number != 1 || packet->type != WireType::kBytes) return false;
    FieldReader fields(packet->payload);
    while (const auto field = fields.NextLeniently()) {
      has_sign |= field->type == WireType::kVarint &&
                  (field->number == kTimestamp || field->number == kSequence);
    }
  }
  return has_sign;
}

}  // namespace

std::string ForeignFormat::Describe(std::string_view file) const {
  return fmt::format("{}, which stackproof does not read; convert it with `{}`", what,
                     boost::replace_first_copy(std::string(command), "FILE", Printable(file)));
}

std::optional<ForeignFormat> ForeignFormatOf(std::string_view bytes) {
  static const std::deque<RE2> kStarts = [] {
    std::deque<RE2> starts;
    for (const Signature& signature : kSignatures)
      starts.emplace_back(std::string("(?s)^") + signature.start, RE2::Latin1);
    return starts;
  }();
  for (size_t i = 0; i < kSignatures.size(); ++i) {
    if (PartialMatch(bytes.substr(0, 64), kStarts[i])) return kSignatures.at(i).format;
  }
  return IsPerfetto(bytes) ? std::optional(kPerfetto) : std::nullopt;
}

std::optional<ForeignFormat> ForeignFormatOfFile(const fs::path& path) {
  constexpr size_t kStartBytes = size_t{1} << 18;  // More than a block of zstd, or of memray's lz4.
  return ForeignFormatOf(DecompressStart(StartOfFile(path, kStartBytes)));
}

std::string AdviceOnForeignFiles(const std::vector<fs::path>& files) {
  std::string advice;
  std::set<std::string_view> named;
  for (const fs::path& file : files) {
    const auto format = ForeignFormatOfFile(file);
    if (format && named.insert(format->what).second) {
      advice += fmt::format(". {} is {}", Printable(file.filename().string()),
                            format->Describe(file.string()));
    }
  }
  return advice;
}

}  // namespace stackproof
