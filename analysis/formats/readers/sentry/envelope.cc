#include "analysis/formats/readers/sentry/envelope.h"

#include <algorithm>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/support/match.h"

namespace stackproof {

bool LooksLikeProfileEnvelope(std::string_view bytes) {
  if (!bytes.starts_with('{')) return false;
  std::string_view rest = bytes;
  const std::string_view first = Trim(TakeLine(rest));
  if (!first.ends_with('}') || !Trim(rest).starts_with('{')) return false;
  static const RE2 kItemHeader(R"(\n\{[^\n]*"type"\s*:\s*"profile(_chunk)?")", RE2::Latin1);
  return !Content(first).HasJsonKey("type") && PartialMatch(bytes, kItemHeader);
}

std::vector<EnvelopeItem> SplitEnvelopes(std::string_view bytes) {
  std::vector<EnvelopeItem> items;
  size_t envelope = 0;
  for (size_t line = 1; !bytes.empty(); ++line) {
    const std::string_view text = TakeLine(bytes);
    if (Trim(text).empty()) continue;
    const JsonDocument document(text, line);
    const JsonValue header = document.root();
    WithContext(fmt::format("line {}", line), [&] {
      // Without a type, it starts the next envelope, unless it is a damaged item.
      if (!header["type"] && !header["length"] && !header["profile"]) {
        ++envelope;
        return;
      }
      EnvelopeItem item = {
          .type = std::string(header["type"].Text()), .line = ++line, .envelope = envelope};
      const size_t length = header["length"] ? static_cast<size_t>(header["length"].Count())
                                             : std::min(bytes.find('\n'), bytes.size());
      if (length > bytes.size()) {
        Fail("cut short: the {} item has {} of its {} bytes", item.type, bytes.size(), length);
      }
      item.payload = bytes.substr(0, length);
      bytes.remove_prefix(length);
      if (!bytes.empty() && !TakePrefix(bytes, "\n")) {
        Fail("the {} item is longer than its length of {}", item.type, length);
      }
      line += static_cast<size_t>(std::ranges::count(item.payload, '\n'));
      items.push_back(std::move(item));
    });
  }
  return items;
}

}  // namespace stackproof
