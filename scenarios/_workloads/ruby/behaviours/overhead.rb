# frozen_string_literal: true

# Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.

require_relative "../mix"

def unix_ms = Process.clock_gettime(Process::CLOCK_REALTIME, :millisecond)

def workload
  idle = ENV["IDLE_SEC"].to_i
  gate = ENV.fetch("STACKPROOF_GATE", "")
  File.write(gate, "") unless gate.empty?
  pause(5_000_000) while File.exist?(gate)
  Meter::FIGURES["from_unix_ms"] = unix_ms
  idle.positive? ? pause(idle * 10**9) : mix
  Meter::FIGURES["to_unix_ms"] = unix_ms
end
