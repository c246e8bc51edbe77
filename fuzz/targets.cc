// A libFuzzer target for each parser: stackproof-fuzz --target=NAME CORPUS. Without a name, it
// lists them. An InputError is a right answer; any other exception, or a broken promise, is a
// finding.

#include <cstdlib>
#include <iostream>
#include <map>
#include <sstream>

#include "analysis/capture/capture.h"
#include "analysis/expectation/lint.h"
#include "analysis/expectation/margin_edit.h"
#include "analysis/expectation/parser.h"
#include "analysis/formats/load.h"
#include "analysis/formats/table.h"
#include "analysis/formats/validation/sanity.h"
#include "analysis/formats/validation/validator.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "analysis/verdict/judge.h"
#include "gtest_scenarios/plan/dockerfile.h"
#include "gtest_scenarios/suite/folder_case.h"

namespace stackproof {
namespace {

using Target = std::function<void(const std::string&)>;

void Require(bool promise, std::string_view what) {
  if (promise) return;
  std::cerr << "broken promise: " << what << '\n';
  std::abort();
}

void AllowInputError(const std::function<void()>& body) {
  try {
    body();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
}

// Later code trusts the model, so whatever a reader lets through must be safe to judge and draw.
void Use(const Profile& profile) {
  for (const Segment& segment : profile.segments) {
    Require(segment.values.size() == segment.size() * segment.types.size(),
            "a value for each type");
    Require(segment.timestamps.empty() || segment.timestamps.size() == segment.size(),
            "a timestamp for each row, or none");
  }
  static const Block kBlock = {
      .entries = {{.assertions = {ValueNear{{1}}}},
                  {.selector = {.frames = {{.name = "a", .line = {1, 9}}}},
                   .assertions = {Presence{}}},
                  {.window = Window{0.5, 2},
                   .assertions = {ShareNear{{1}}, DistinctCount{"span id"}}}},
      .assertions = {MinSamples{.count = 1}, PeriodBounds{.amount = {1, 2}},
                     SampleRate{.per_second = {1, 2}}},
      .scale_by_duration = true,
      .has_bare_names = true};
  Judge(profile, std::array{&kBlock}, {}, {.explain_failures = false, .draw_pictures = true});
  Findings findings;
  CheckSanity(profile, findings);
}

void ReadAs(std::string_view format, const std::string& bytes) {
  const Content content(bytes);
  if (const Validator* rules = ValidatorOf(format)) {
    Findings findings;
    AllowInputError([&] { rules->check(content, format, findings); });
  }
  for (const Profile& record : ReadRecords(content, format)) Use(record);
}

// Decompression, UTF-16, recognizing the format, and writing a capture.
void ReadAnyFile(const std::string& bytes) {
  const std::string plain = Unwrap(bytes);
  std::ostringstream capture;
  WriteCapture(ReadRecords(Content(plain)), {.file_name = "profile"}, capture);
}

void ReadExpectation(const std::string& bytes) {
  const Expectation expectation = ParseExpectation(bytes);
  Lint(expectation);
  std::vector<MarginEdit> edits;
  for (const Block& block : expectation.blocks) {
    edits.push_back({block.place.path, kBlockMarginKey, 1.5});
    for (const Entry& entry : block.entries)
      edits.push_back({entry.place.path, kEntryMarginKey, 2});
  }
  try {
    for (const Block& block : ParseExpectation(EditMargins(bytes, edits)).blocks) {
      const auto* sum = FirstOf<SumNear>(block.assertions);
      Require(sum == nullptr || sum->margin == 1.5, "a block's margin is written");
      for (const Entry& entry : block.entries) {
        const auto* share = FirstOf<ShareNear>(entry.assertions);
        Require(entry.has_own_margin && (share == nullptr || share->margin == 2),
                "an entry's margin is written");
      }
    }
  } catch (const InputError& error) {
    Require(false, error.what());
  }
}

std::map<std::string, Target, std::less<>> Targets() {
  std::map<std::string, Target, std::less<>> targets = {
      {"any-file", ReadAnyFile},
      {"expectation", ReadExpectation},
      {"truth", [](const std::string& bytes) { Truth().Add(bytes); }},
      {"scenario-config",
       [](const std::string& bytes) {
         Folder folder;
         ReadScenarioKeys(ParseJsonTree(bytes), folder);
       }},
      {"dockerfile", [](const std::string& bytes) { ParseDockerfile(bytes); }},
  };
  std::vector<std::string_view> layouts;
  for (const Reader* format : Readers()) {
    if (format->name.starts_with("otlp-1.")) {
      layouts.push_back(format->name);
    } else {
      targets.emplace(format->name, [format](const auto& bytes) { ReadAs(format->name, bytes); });
    }
  }
  // The layouts are one reader, which --format only spares the recognizing.
  targets["otlp"] = [layouts](const std::string& bytes) {
    AllowInputError([&] { ReadAs(layouts[bytes.size() % layouts.size()], bytes); });
    ReadAs("otlp", bytes);
  };
  return targets;
}

Target chosen;

}  // namespace
}  // namespace stackproof

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  // So that input within the limits also stays within libFuzzer's own on time and memory.
  setenv("STACKPROOF_MAX_DECOMPRESSED_BYTES", "1M", 0);
  setenv("STACKPROOF_MAX_STACK_BYTES", "64M", 0);
  setenv("STACKPROOF_MAX_REGEX_BYTES", "16K", 0);
  const auto targets = stackproof::Targets();
  for (const auto& [name, target] : targets) {
    for (int i = 1; i < *argc; ++i) {
      if ((*argv)[i] == "--target=" + name) stackproof::chosen = target;
    }
  }
  if (stackproof::chosen) return 0;
  for (const auto& target : targets) std::cout << target.first << '\n';
  std::exit(*argc == 1 ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  stackproof::AllowInputError([&] { stackproof::chosen(std::string(data, data + size)); });
  return 0;
}
