# frozen_string_literal: true

# The mix, with the times of its start and end; or with IDLE_SEC, a sleep.

require_relative "../mix"

def unix_ms = Process.clock_gettime(Process::CLOCK_REALTIME, :millisecond)

def workload
  idle = ENV["IDLE_SEC"].to_i
  Meter::FIGURES["from_unix_ms"] = unix_ms
  idle.positive? ? pause(idle * 10**9) : mix
  Meter::FIGURES["to_unix_ms"] = unix_ms
end
