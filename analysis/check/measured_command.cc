#include "analysis/check/measured_command.h"

#include <chrono>

#include "analysis/check/child_process.h"

namespace stackproof {
namespace {

template <typename Clock>
int64_t NanosOf() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

}  // namespace

MeasuredCommand RunAndMeasure(std::vector<std::string> argv) {
  MeasuredCommand measured = {.time = {.started_ns = NanosOf<std::chrono::system_clock>()}};
  const int64_t start = NanosOf<std::chrono::steady_clock>();
  RunChild(std::move(argv), measured);
  measured.wall_ns = static_cast<Real>(NanosOf<std::chrono::steady_clock>() - start);
  measured.time.ended_ns = NanosOf<std::chrono::system_clock>();
  return measured;
}

}  // namespace stackproof
