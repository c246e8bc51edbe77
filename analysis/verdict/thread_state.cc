#include "analysis/verdict/thread_state.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/rewrite.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/verdict/label_filter.h"

namespace stackproof {
namespace {

// All are regexes that must match whole. docs/expectations.md lists them.
struct RuntimeRules {
  std::string_view runtime;
  // Bare method names.
  std::string_view sleeping, waiting, blocked, network;
  // Frames that every kind of wait ends in. They are skipped, so that their caller decides.
  std::string_view plumbing;
  // "name@file" of the runtime's own frames. Where a profile has any, only they count.
  std::string_view builtin;
};

constexpr auto kRules = std::to_array<RuntimeRules>({
    {.runtime = "ruby",
     .sleeping = "sleep",
     .waiting = "select|pop|shift|deq|wait",
     .blocked = "synchronize|lock|join",
     .network = "wait_readable|wait_writable",
     .plumbing = "",
     .builtin = ".*@(<cfunc>|<internal:.*>)"},
    {.runtime = "python",
     .sleeping = "sleep",
     .waiting = "select|poll|wait|get",
     .blocked = "acquire|__enter__|join|_wait_for_tstate_lock",
     .network = "recv|recv_into|recvfrom|readinto|accept|connect|sendall",
     .plumbing = "",
     .builtin =
         R"(.*@(|<.*>|(.*/lib/python[\d.]+t?/)?(threading|selectors|queue|socket|ssl)\.py))"},
    {.runtime = "go",
     .sleeping = "Sleep",
     .waiting = "selectgo|chanrecv[12]?|chansend1?|runtime_notifyListWait",
     .blocked = "runtime_Semacquire.*|semacquire1?",
     .network = "netpollblock|runtime_pollWait",
     .plumbing = R"(runtime\.gopark(unlock)?)",
     .builtin = R"((runtime|time|sync|internal/\w+)\..*)"},
    {.runtime = "jvm",
     .sleeping = "sleep|sleep0|sleepNanos0?",
     .waiting = "wait|wait0|park|select|doSelect",
     .blocked = "join|lock|monitorenter",
     .network = "socketRead0|socketAccept|accept0?|connect0|poll",
     .plumbing = "",
     .builtin = R"((java|javax|jdk|sun)[./].*)"},
    {.runtime = "native",
     .sleeping = "(clock_)?nanosleep|u?sleep",
     .waiting = "p?select|p?poll|epoll_p?wait2?|pthread_cond_(timed|clock)?wait|sem_(timed)?wait",
     .blocked = "pthread_mutex_(timed)?lock|pthread_rwlock_(rd|wr)lock|pthread_join|"
                "pthread_clockjoin_ex|lll_lock_wait",
     .network = "recv|recvfrom|recvmsg|accept4?|connect",
     .plumbing = ".*(futex|syscall_cancel).*",
     .builtin = ""},
});

// "Thread::Queue#pop", "time.Sleep", "__GI___poll" and "wait(long)" give their last word.
std::string_view MethodName(std::string_view name, std::string_view runtime) {
  if (name.ends_with(')')) name = name.substr(0, name.rfind('('));
  if (runtime == "native") {
    // What is in a namespace is the user's: the C library has none.
    name = name.substr(0, name.find('@'));
    for (const std::string_view prefix : {"__GI_", "__libc_"}) {
      if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    return name.substr(std::min(name.find_first_not_of('_'), name.size()));
  }
  while (name.ends_with(' ')) name.remove_suffix(1);
  return name.substr(name.find_last_of("#.:/") + 1);
}

class LeafRules {
 public:
  LeafRules(const Profile& profile, const RuntimeRules& rules)
      : profile_(profile),
        runtime_(rules.runtime),
        plumbing_(rules.plumbing),
        builtin_(rules.builtin),
        states_{{Regex(rules.sleeping), kStateSleeping},
                {Regex(rules.waiting), kStateWaiting},
                {Regex(rules.blocked), kStateBlocked},
                {Regex(rules.network), kStateNetwork}} {
    for (uint32_t i = 0; i < profile.frames.size(); ++i) marks_builtins_ |= IsBuiltin(FrameId{i});
  }

  std::string_view StateOf(StackId stack) const {
    for (const FrameId frame : profile_.stacks[stack] | std::views::reverse) {
      if (!profile_.IsNamed(frame)) continue;
      const std::string& name = profile_.NameOf(frame);
      if (!name.empty() && plumbing_.MatchesAllOf(name)) continue;
      if (marks_builtins_ && !IsBuiltin(frame)) break;
      for (const auto& [names, state] : states_) {
        if (names.MatchesAllOf(MethodName(name, runtime_))) return state;
      }
      break;
    }
    return kStateUnknown;
  }

 private:
  bool IsBuiltin(FrameId frame) const {
    return profile_.IsNamed(frame) &&
           builtin_.MatchesAllOf(profile_.NameOf(frame) + "@" + profile_.FileOf(frame));
  }

  const Profile& profile_;
  std::string_view runtime_;
  Regex plumbing_;
  Regex builtin_;
  std::vector<std::pair<Regex, std::string_view>> states_;
  bool marks_builtins_ = false;
};

}  // namespace

Profile InferStates(const Profile& profile, std::string_view runtime) {
  const auto* rules = std::ranges::find(kRules, runtime, &RuntimeRules::runtime);
  if (rules == kRules.end()) Fail("no thread state rules for \"{}\"", runtime);
  const LeafRules leaf_rules(profile, *rules);
  const auto cpu = ChooseType(profile, kCpuTime);
  std::map<StackId, std::string_view> leaf_states;
  std::map<std::pair<LabelSetId, std::string_view>, LabelSetId> with_state;

  return Rewrite(profile, [&](ProfileBuilder& builder, SampleEdit& sample) {
    const auto cpu_column = cpu ? sample.source.ColumnOf(cpu->type) : std::nullopt;
    const auto [leaf, is_new_stack] = leaf_states.try_emplace(sample.stack);
    if (is_new_stack) leaf->second = leaf_rules.StateOf(sample.stack);
    const std::string_view state =
        cpu_column && sample.values[*cpu_column] > 0 ? kStateHadCpu : leaf->second;

    const auto [known, is_new] = with_state.try_emplace({sample.labels, state}, sample.labels);
    if (is_new && LabelsFor(profile, sample.labels, kStateKey).empty()) {
      const auto own = builder.tables().label_sets[sample.labels];
      std::vector<Label> labels(own.begin(), own.end());
      labels.push_back(builder.TextLabel(kStateKey, state));
      known->second = builder.LabelSet(std::move(labels));
    }
    sample.labels = known->second;
  });
}

}  // namespace stackproof
