// Sentry's envelopes: a header line, then items, each a header line and a payload.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stackproof {

struct EnvelopeItem {
  std::string type;
  std::string_view payload;
  size_t line = 0;      // Where the payload starts.
  size_t envelope = 0;  // Its place among the envelopes of the file.
};

// True for an envelope that has a profile or a profile chunk somewhere.
bool LooksLikeProfileEnvelope(std::string_view bytes);

// The items of one envelope, or of several that follow each other.
std::vector<EnvelopeItem> SplitEnvelopes(std::string_view bytes);

}  // namespace stackproof
