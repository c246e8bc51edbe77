// Made-up profiles and short views of them, for unit tests.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

struct TestSample {
  std::string stack;  // "root;child;leaf"; a frame may be "name@file".
  std::vector<int64_t> values;
  std::vector<std::pair<std::string, std::string>> labels;
  int64_t timestamp = kNoTimestamp;
};

struct TestProfile {
  std::vector<TestSample> samples;
  std::vector<SampleType> types = {{"cpu-time", "nanoseconds"}};
  int64_t seconds = 0;
  int64_t start_ns = 1'000 * kNanosPerSecond;
};

Profile MakeProfile(const TestProfile& spec);

// The same profile as a pprof file, encoded without the product's own writer.
std::string MakePprof(const TestProfile& spec);

// Reads a file's bytes as the product does, with its records merged.
Profile ReadBytes(std::string bytes, std::string_view format = {});

// A line for each sample: "main;a 1 10 {thread name=t} @123".
std::vector<std::string> SampleLines(const Profile& profile);

// "name/unit" for each type.
std::vector<std::string> TypeNames(const Profile& profile);

// The message of the InputError that `body` throws, or "no error".
std::string ErrorOf(const std::function<void()>& body);

std::string Gzip(const std::string& bytes);

}  // namespace stackproof
