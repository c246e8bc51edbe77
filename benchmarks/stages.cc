// Google Benchmark cases for each stage of an analysis: stackproof-benchmarks [FLAGS] INPUTS, where
// INPUTS is the folder of cases that inputs.py writes.

#include <benchmark/benchmark.h>
#include <google/protobuf/io/coded_stream.h>

#include <fstream>
#include <iostream>
#include <set>

#include "analysis/capture/capture.h"
#include "analysis/expectation/parser.h"
#include "analysis/formats/load.h"
#include "analysis/formats/protobuf/wire.h"
#include "analysis/verdict/judge.h"
#include "analysis/verdict/stack_matches.h"
#include "pprof.pb.h"

namespace stackproof {
namespace {

struct Case {
  explicit Case(const fs::path& folder)
      : expectation(LoadExpectation(folder / "expected_profile.json")),
        file(ReadFile(fs::directory_iterator(folder / "profiles")->path())),
        plain(Unwrap(file)),
        records(ReadRecords(Content(plain))) {
    for (const Block& block : expectation.blocks) blocks.push_back(&block);
  }

  Expectation expectation;
  std::string file;
  std::string plain;
  std::vector<Profile> records;
  std::vector<const Block*> blocks;
};

// Both walks visit what the pprof reader does: each sample's fields, and those of its labels.
constexpr int kSample = pprof::Profile::kSampleFieldNumber;
constexpr int kLabel = pprof::Sample::kLabelFieldNumber;

uint64_t WalkOurs(const Slice& message, int depth = 0) {
  uint64_t sum = 0;
  FieldReader reader(message);
  while (const auto field = reader.Next()) {
    if (depth < 2 && field->number == (depth == 0 ? kSample : kLabel)) {
      sum += WalkOurs(field->payload, depth + 1);
    } else if (depth > 0) {
      field->ForEachVarint([&](uint64_t number) { sum += number; });
    }
  }
  return sum;
}

uint64_t WalkCoded(google::protobuf::io::CodedInputStream& in, int depth = 0) {
  uint64_t sum = 0;
  uint64_t number = 0;
  while (const uint32_t tag = in.ReadTag()) {
    in.ReadVarint64(&number);
    const bool has_bytes = static_cast<WireType>(tag & 7U) == WireType::kBytes;
    const bool is_walked =
        depth < 2 && static_cast<int>(tag >> 3U) == (depth == 0 ? kSample : kLabel);
    if (!has_bytes) {
      sum += depth > 0 ? number : 0;
    } else if (depth == 0 && !is_walked) {
      in.Skip(static_cast<int>(number));
    } else {
      const auto limit = in.PushLimit(static_cast<int>(number));
      if (is_walked) sum += WalkCoded(in, depth + 1);
      while (in.BytesUntilLimit() > 0 && in.ReadVarint64(&number)) sum += number;
      in.PopLimit(limit);
    }
  }
  return sum;
}

struct Stage {
  const char* name;
  void (*run)(const Case&);
  bool is_for_pprof = false;
};

constexpr auto kStages = std::to_array<Stage>({
    {"decompress", [](const Case& c) { benchmark::DoNotOptimize(Unwrap(c.file)); }},
    {"read", [](const Case& c) { benchmark::DoNotOptimize(ReadRecords(Content(c.plain))); }},
    {"walk_ours", [](const Case& c) { benchmark::DoNotOptimize(WalkOurs({c.plain})); }, true},
    {"walk_coded_input_stream",
     [](const Case& c) {
       google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(c.plain.data()),
                                                 static_cast<int>(c.plain.size()));
       benchmark::DoNotOptimize(WalkCoded(in));
     },
     true},
    {"match",
     [](const Case& c) { benchmark::DoNotOptimize(StackMatches(c.records[0], c.blocks)); }},
    {"match_and_judge",
     [](const Case& c) { benchmark::DoNotOptimize(Judge(c.records[0], c.blocks, {})); }},
    {"capture",
     [](const Case& c) {
       std::ofstream nowhere("/dev/null");
       WriteCapture(c.records, {}, nowhere);
     }},
});

void Register(const fs::path& folder) {
  for (const Stage& stage : kStages) {
    if (stage.is_for_pprof && !fs::exists(folder / "profiles/profile.pprof")) continue;
    const auto measure = [folder, stage](benchmark::State& state) {
      const Case input(folder);
      for ([[maybe_unused]] const auto iteration : state) stage.run(input);
      state.SetBytesProcessed(state.iterations() * std::ssize(input.plain));
    };
    benchmark::RegisterBenchmark((folder.filename() / stage.name).c_str(), measure)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
  }
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  benchmark::Initialize(&argc, argv);
  if (argc != 2 || !fs::is_directory(argv[1])) {
    std::cerr << "usage: stackproof-benchmarks [--benchmark_filter=REGEX] INPUTS\n";
    return 2;
  }
  for (const fs::path& folder : std::set<fs::path>(fs::directory_iterator(argv[1]), {})) {
    if (fs::exists(folder / "expected_profile.json")) stackproof::Register(folder);
  }
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 1 : 0;
}
