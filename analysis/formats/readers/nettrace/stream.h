// The container of .NET's EventPipe, versions 4 and 5: blocks of events, their types and stacks.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "analysis/formats/readers/common/byte_cursor.h"

namespace stackproof {

inline constexpr std::string_view kNettraceMagic = "Nettrace";

struct NettraceType {
  std::string provider;
  uint64_t id = 0;
  uint64_t version = 0;
};

struct NettraceEvent {
  const NettraceType& type;
  uint64_t thread;
  int64_t unix_ns;
  std::string_view stack;  // Addresses, the leaf's first.
  ByteCursor payload;
  size_t pointer_size;
};

struct NettraceFacts {
  int64_t process_id = 0;
  size_t pointer_size = 0;
  int64_t sampling_period_ns = 0;
  uint64_t dropped_events = 0;
  bool is_cut_short = false;  // It has no end mark, and only its whole blocks were read.
};

// Events come in the order of the file, which is not that of time.
NettraceFacts ReadNettraceStream(std::string_view file,
                                 const std::function<void(NettraceEvent&)>& visit);

// UTF-16 up to a zero.
std::string TakeNettraceText(ByteCursor& input);

}  // namespace stackproof
