#include "analysis/formats/readers/legacy/java_names.h"

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/legacy/text.h"
#include "analysis/support/match.h"

namespace stackproof {

void JavaNames::AddLine(std::string_view line) {
  static const RE2 kWithPlace(R"((.+?)\s+\(([^()]+?)(?::(-?\d+))?\))", RE2::Latin1);
  const uint64_t id = RequireAddress(TakeWord(line));
  std::string name(Trim(line));
  std::string file;
  std::string number;
  FullMatch(Trim(line), kWithPlace, &name, &file, &number);
  // Native code has its library in the file's place.
  const bool is_binary = number.empty() && file.find(".so") != std::string::npos;
  frames_[id] = is_binary
                    ? builder_.Locate({.name = name, .module = builder_.AddModule(file)})
                    : builder_.Locate({name, file, ParseInteger<int64_t>(number).value_or(0)});
}

std::vector<FrameId> JavaNames::Frames(std::span<const uint64_t> ids) const {
  std::vector<FrameId> frames;
  for (const uint64_t id : ids) {
    const auto found = frames_.find(id);
    if (found != frames_.end()) {
      frames.push_back(found->second);
    } else {
      frames.push_back(builder_.Frame(fmt::format("0x{:x}", id)));
      builder_.CountLoss(loss::kCutShort,
                         "frames are not in the table of names, so the file may be cut short");
    }
  }
  return frames;
}

}  // namespace stackproof
