#ifndef _WIN32

#include "analysis/check/process_table.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "analysis/support/file.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Empty once the process is gone.
std::string ReadOf(pid_t pid, const char* file) {
  std::ostringstream text;
  text << std::ifstream("/proc/" + std::to_string(pid) + "/" + file).rdbuf();
  return std::move(text).str();
}

std::vector<pid_t> IdsIn(const fs::path& folder) {
  std::vector<pid_t> all;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    if (const auto pid = ParseInteger<pid_t>(it->path().filename().string())) all.push_back(*pid);
  }
  return all;
}

}  // namespace

std::vector<pid_t> AllProcesses() { return IdsIn("/proc"); }

std::map<pid_t, ThreadTimes> ThreadsOf(pid_t pid) {
  std::map<pid_t, ThreadTimes> threads;
  for (const pid_t thread : IdsIn("/proc/" + std::to_string(pid) + "/task")) {
    double ran_ns = 0;
    double waited_ns = 0;
    if (std::istringstream(ReadOf(thread, "schedstat")) >> ran_ns >> waited_ns)
      threads[thread] = {ran_ns / 1e9, waited_ns / 1e9};
  }
  return threads;
}

double WaitOfBusyThreads(const std::map<pid_t, ThreadTimes>& threads) {
  double busiest = 0;
  for (const auto& [thread, times] : threads) busiest = std::max(busiest, times.ran_seconds);
  double waited = 0;
  for (const auto& [thread, times] : threads)
    waited += times.ran_seconds * 10 >= busiest ? times.waited_seconds : 0;
  return waited;
}

std::optional<ProcessStat> StatOf(pid_t pid) {
  // "PID (NAME) STATE PARENT ...", where the name may hold anything.
  const std::string text = ReadOf(pid, "stat");
  const auto fields = Split(Trim(std::string_view(text).substr(text.rfind(')') + 1)), ' ');
  constexpr size_t kOwnTimes = 11;
  constexpr size_t kReapedTimes = 13;
  if (fields.size() < kReapedTimes + 2) return std::nullopt;
  const auto user_and_system = [&](size_t at) {
    return static_cast<double>(ParseInteger<int64_t>(fields[at]).value_or(0) +
                               ParseInteger<int64_t>(fields[at + 1]).value_or(0)) /
           static_cast<double>(sysconf(_SC_CLK_TCK));
  };
  return ProcessStat{ParseInteger<pid_t>(fields[1]).value_or(0), user_and_system(kOwnTimes),
                     user_and_system(kReapedTimes)};
}

double PeakRssMbOf(pid_t pid) {
  constexpr std::string_view kKey = "\nVmHWM:";
  const std::string text = ReadOf(pid, "status");
  const size_t at = text.find(kKey);
  return at == std::string::npos ? 0 : std::strtod(&text[at + kKey.size()], nullptr) / 1024;
}

bool HasVariable(pid_t pid, const std::string& name, const std::string& value) {
  const std::string variables = ReadOf(pid, "environ");
  return std::ranges::count(Split(variables, '\0'), name + "=" + value) > 0;
}

std::vector<pid_t> DescendantsOf(pid_t ancestor) {
  std::multimap<pid_t, pid_t> children;
  for (const pid_t pid : AllProcesses()) {
    if (const auto stat = StatOf(pid)) children.emplace(stat->parent, pid);
  }
  std::vector<pid_t> family = {ancestor};
  for (size_t i = 0; i < family.size(); ++i) {
    while (const auto child = children.extract(family[i])) family.push_back(child.mapped());
  }
  return {family.begin() + 1, family.end()};
}

std::vector<pid_t> ProcessesWithVariable(const std::string& name, const std::string& value) {
  std::vector<pid_t> found = AllProcesses();
  std::erase_if(found, [&](pid_t pid) { return !HasVariable(pid, name, value); });
  return found;
}

}  // namespace stackproof

#endif
