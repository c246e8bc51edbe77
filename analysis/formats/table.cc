#include "analysis/formats/table.h"

#include <array>

namespace stackproof {

// Each is defined by its file in readers/.
extern const Reader kAustinReader, kCallgrindReader, kChromeTraceReader, kContentionReader,
    kCpuProfileReader, kDhatReader, kFirefoxReader, kFoldedReader, kGoCountReader,
    kGperftoolsCpuReader, kHeapProfileReader, kJavaTextReader, kJemallocReader, kJfrReader,
    kLegacyHeapReader, kNettraceReader, kOtlpReader, kOtlpJsonReader, kOtlp5Reader, kOtlp6Reader,
    kOtlp7Reader, kOtlp8Reader, kOtlp9Reader, kOtlp10Reader, kPerfScriptReader, kPprofReader,
    kPprofTracesReader, kPstatsReader, kPyroscopeReader, kSentryReader, kSpeedscopeReader,
    kStackprofReader, kThreadzReader;

std::span<const Reader* const> Readers() {
  static constexpr std::array kReaders = {
      // Magic numbers and fixed first lines.
      &kJfrReader,
      &kNettraceReader,
      &kPstatsReader,
      &kAustinReader,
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
      &kChromeTraceReader,
      &kDhatReader,
      // Protobuf, by its structure.
      &kPyroscopeReader,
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
