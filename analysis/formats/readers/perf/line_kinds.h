// The kinds of line in the output of `perf script`. With -F, any field may be missing.
//
//   comm [pid/]tid [[cpu]] [seconds.fraction:] [period] event[:modifiers]:
//   	address symbol[+0xoffset] (module)      leaf first; without -g, on the line above
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stackproof {

struct PerfHeader {
  std::string comm, pid, tid, cpu, seconds, fraction, period, event;
  std::string_view rest;  // A frame, or a tracepoint's arguments.
};

// Only a line with a time or an event, unless `has_chain` says that frames follow it.
std::optional<PerfHeader> ParsePerfHeader(std::string_view line, bool has_chain);

struct PerfFrame {
  uint64_t address = 0;
  std::string_view symbol;
  std::string_view module;
};

std::optional<PerfFrame> ParsePerfFrame(std::string_view line);

// What --show-mmap-events and its like add. The record of a round stands alone on its line.
bool IsPerfRecord(std::string_view line);

// Instructions, registers or source text, which follow a sample's frames.
bool IsPerfDetail(std::string_view line);

// What perf writes to stderr, which 2>&1 puts among the samples.
bool IsPerfMessage(std::string_view line);

}  // namespace stackproof
