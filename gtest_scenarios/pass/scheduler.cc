#include "gtest_scenarios/pass/scheduler.h"

#include <algorithm>
#include <future>
#include <list>
#include <thread>

#include "analysis/support/append.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/pass/summary.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/process/machine_facts.h"
#include "gtest_scenarios/process/usage_meter.h"

namespace stackproof {
namespace {

class Scheduler {
 public:
  Scheduler(std::vector<TestJob> jobs, const PassFlags& flags,
            std::span<const std::string> arguments)
      : waiting_(std::move(jobs)), flags_(flags), arguments_(arguments) {
    // An idle test takes a place, but no core.
    places_ = std::min(flags.jobs.value_or(2 * free_.size()), waiting_.size());
    // The widest and longest first, so that no core is idle at the end. Those that run alone last.
    std::ranges::stable_sort(waiting_, std::greater(),
                             [](const TestJob& job) { return std::pair(job.cores, job.seconds); });
    for (const TestJob& job : waiting_) {
      unfinished_.insert(job.name);
      seconds_left_ += MachineSeconds(job);
    }
  }

  std::vector<JobResult> Run() && {
    StartWhatFits();
    while (!running_.empty()) {
      const auto ended = std::ranges::find_if(running_, [](const Running& each) {
        return each.result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
      });
      if (ended == running_.end()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        continue;
      }
      Append(free_, ended->cores);
      Finish(ended->result.get());
      running_.erase(ended);
      StartWhatFits();
    }
    for (const TestJob& job : waiting_) results_.push_back({job});
    return std::move(results_);
  }

 private:
  struct Running {
    Cores cores;
    bool is_alone = false;
    std::future<JobResult> result;
  };

  // How long it keeps the whole machine, if other tests fill the rest.
  double MachineSeconds(const TestJob& job) const {
    if (!job.cores) return job.seconds;
    const double of_cores = static_cast<double>(*job.cores) / static_cast<double>(UsableCpus());
    return job.seconds * std::max(of_cores, 1 / static_cast<double>(places_));
  }

  bool Fits(const TestJob& job) const {
    if (running_.size() >= places_ || unfinished_.contains(job.after)) return false;
    if (running_.empty()) return true;
    return job.cores && *job.cores <= free_.size() && !running_.front().is_alone;
  }

  void StartWhatFits() {
    while (!IsInterrupted() && (!flags_.stops_on_failure || failed_ == 0)) {
      const auto next = std::ranges::find_if(waiting_, [&](const auto& job) { return Fits(job); });
      if (next == waiting_.end()) return;
      const auto kept = std::max<ptrdiff_t>(
          std::ssize(free_) - static_cast<ptrdiff_t>(next->cores.value_or(0)), 0);
      const Cores cores(free_.begin() + kept, free_.end());
      free_.erase(free_.begin() + kept, free_.end());
      running_.push_back(
          {cores, !next->cores, std::async(std::launch::async, [this, cores, job = *next] {
             if (!cores.empty()) MoveTo(cores);
             return RunJob(job, arguments_, places_ == 1);
           })});
      waiting_.erase(next);
    }
  }

  void Finish(JobResult result) {
    unfinished_.erase(result.job.name);
    failed_ += result.status == JobResult::Status::kFailed ? 1 : 0;
    seconds_left_ -= MachineSeconds(result.job);
    seconds_done_ += MachineSeconds(result.job);
    if (!result.output.empty()) Print(Trim(std::exchange(result.output, "")));
    std::string line = fmt::format("{}: {}, in {}", result.job.name, NameOf(result.status),
                                   RoughTime(result.seconds));
    results_.push_back(std::move(result));
    if (!unfinished_.empty()) {
      // The estimates are corrected by the pace so far, once there is enough of it.
      constexpr double kTrustedSeconds = 60;
      const double pace =
          (UnixSecondsNow() - start_ + kTrustedSeconds) / (seconds_done_ + kTrustedSeconds);
      line += fmt::format(". {} of {} done, {} failed, about {} left", results_.size(),
                          results_.size() + unfinished_.size(), failed_,
                          RoughTime(seconds_left_ * pace));
    }
    Say(line);
    Print("");
  }

  std::vector<TestJob> waiting_;
  const PassFlags& flags_;
  std::span<const std::string> arguments_;
  Cores free_ = UsableCores();
  size_t places_ = 0;
  std::list<Running> running_;
  std::set<std::string> unfinished_;
  std::vector<JobResult> results_;
  size_t failed_ = 0;
  double start_ = UnixSecondsNow();
  double seconds_left_ = 0;
  double seconds_done_ = 0;
};

}  // namespace

std::vector<JobResult> RunJobs(std::vector<TestJob> jobs, const PassFlags& flags,
                               std::span<const std::string> arguments) {
  return Scheduler(std::move(jobs), flags, arguments).Run();
}

}  // namespace stackproof
