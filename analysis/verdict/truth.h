#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/support/number.h"

namespace stackproof {

// The keys that reports look for on their own.
inline constexpr std::string_view kTruthCpuKey = "cpu_ns";
inline constexpr std::string_view kTruthWallKey = "wall_ns";
inline constexpr std::string_view kTruthWaitedKey = "waited_ns";

// One stretch of one thread's work.
struct MeasuredPart {
  std::string name;
  uint32_t round = 0;
  std::vector<uint64_t> thread_ids;  // All that its thread goes by.
  std::vector<std::string> thread_names;
  std::optional<Real> from_unix_us;
  std::map<std::string, Real, std::less<>> amounts;  // By clock, such as "cpu_ns".

  // What it adds to a figure of the truth, such as "a_cpu_ns" or "total_cpu_ns".
  std::optional<Real> AmountIn(std::string_view key) const;
  // From and to, in Unix nanoseconds. Nothing if it was only counted.
  std::optional<std::pair<Sum, Sum>> When() const;
};

// When the last of a workload's processes was done, and the CPU time of them all until then.
struct WorkloadEnd {
  Real unix_us = 0;
  Real cpu_ns = 0;
};

// What a workload measured without the profiler: its truth files, added up.
class Truth {
 public:
  // Adds one file: a JSON object of numbers, which may also have "parts" and "end".
  void Add(std::string bytes);
  void Add(const Truth& other);

  // That of a run without truth files.
  static const Truth& None();

  const std::map<std::string, Exact, std::less<>>& figures() const { return figures_; }
  const std::vector<MeasuredPart>& parts() const { return parts_; }
  const std::optional<WorkloadEnd>& end() const { return end_; }
  size_t file_count() const { return file_count_; }
  std::optional<Exact> Find(std::string_view key) const;

  // A missing or zero figure is an InputError: a broken helper must not excuse an absent stack.
  Exact Require(std::string_view key) const;
  // The same in a profile's unit. A key that ends in _ns or _bytes is converted, which takes a
  // unit of that kind; any other is taken to be in `unit` already.
  Exact RequireIn(std::string_view key, const std::string& unit) const;
  // 100 * part / whole.
  Real RequireShare(std::string_view part, std::string_view whole) const;

  // A figure that is no amount, such as a line: all files that give it must agree.
  Real RequireAgreed(std::string_view key) const;
  // Like Require, where zero is a figure.
  Exact RequireFact(std::string_view key) const;

  // With the CPU clock's figure in place of each of the task clock's, where it is the smaller.
  // The two differ by the time that a hypervisor stole.
  Truth WithoutStolenTime() const;
  // With `stolen_ns` added to the largest figure of the running clock, which lacks such time, but
  // not past its wall time. The others of that clock grow in proportion, so that shares stay.
  Truth WithStolenTime(Real stolen_ns) const;

  bool is_empty() const { return figures_.empty(); }
  bool has_clock_readings() const;
  bool operator==(const Truth& other) const { return figures_ == other.figures_; }
  bool operator<(const Truth& other) const { return figures_ < other.figures_; }

 private:
  void AddFigure(const std::string& key, const Exact& figure, const std::optional<Real>& agreed);
  void AddEnd(const WorkloadEnd& more);
  std::vector<MeasuredPart> parts_;
  std::optional<WorkloadEnd> end_;
  std::map<std::string, Exact, std::less<>> figures_;
  // What all files give for a key. Nothing if they differ.
  std::map<std::string, std::optional<Real>, std::less<>> agreed_;
  size_t file_count_ = 0;
};

}  // namespace stackproof
