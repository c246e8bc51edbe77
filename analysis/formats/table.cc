#include "analysis/formats/table.h"

#include <array>

namespace stackproof {

// Each is defined by its file in readers/.
extern const Reader kCallgrindReader, kContentionReader, kCpuProfileReader, kFirefoxReader,
    kFoldedReader, kGoCountReader, kGperftoolsCpuReader, kHeapProfileReader, kJavaTextReader,
    kJemallocReader, kJfrReader, kLegacyHeapReader, kOtlpReader, kOtlpJsonReader, kOtlp5Reader,
    kOtlp6Reader, kOtlp7Reader, kOtlp8Reader, kOtlp9Reader, kOtlp10Reader, kPerfScriptReader,
    kPprofReader, kPprofTracesReader, kSentryReader, kSpeedscopeReader, kStackprofReader,
    kThreadzReader;

std::span<const Reader* const> Readers() {
  static constexpr std::array kReaders = {
      // Magic numbers and fixed first lines.
      &kJfrReader,
      &kGperftoolsCpuReader,
      &kLegacyHeapReader,
      &kJemallocReader,
      &kGoCountReader,
      &kJavaTextReader,
      &kContentionReader,
      &kThreadzReader,
      // JSON, by its keys.
      &kOtlpJsonReader,
      &kSpeedscopeReader,
      &kSentryReader,
      &kFirefoxReader,
      &kCpuProfileReader,
      &kHeapProfileReader,
      &kStackprofReader,
      // Protobuf, by its structure.
      &kOtlpReader,
      &kPprofReader,
      // Text, with the loosest guess last.
      &kCallgrindReader,
      &kPprofTracesReader,
      &kPerfScriptReader,
      &kFoldedReader,
      // Only by name.
      &kOtlp5Reader,
      &kOtlp6Reader,
      &kOtlp7Reader,
      &kOtlp8Reader,
      &kOtlp9Reader,
      &kOtlp10Reader,
  };
  return kReaders;
}

}  // namespace stackproof
