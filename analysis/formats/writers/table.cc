#include <array>

#include "analysis/formats/writers/writer.h"

namespace stackproof {

// Each is defined by its file in this folder.
extern const Writer kCallgrindWriter, kFirefoxWriter, kFoldedWriter, kOtlpWriter, kPprofWriter,
    kSentryWriter, kSpeedscopeWriter;

std::span<const Writer* const> Writers() {
  static constexpr std::array kWriters = {
      &kFirefoxWriter, &kPprofWriter,     &kOtlpWriter,   &kSpeedscopeWriter,
      &kFoldedWriter,  &kCallgrindWriter, &kSentryWriter,
  };
  return kWriters;
}

}  // namespace stackproof
