# frozen_string_literal: true

# A third of each cycle is spent in a and the rest in b. First comes a control, whose cycle no
# sampler falls in step with. Then lap n, under n frames of lap, has cycles of the sampler's
# own period, shifted by n * 7/16 of it. Those go by the clock of the mode.

LAPS = 16
CYCLES = 30
PERIOD_NS = Integer(ENV.fetch("SAMPLING_PERIOD_NS"))
ON_CPU = ENV["STACKPROOF_MODE"] == "cpu"

def now = ON_CPU ? Meter.cpu_ns : Meter.wall_ns

# Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
def on_wall(at) = at - now + Meter.wall_ns

def until(finish)
  nil while Meter.wall_ns < finish
end

def a(start, cycle) = self.until(start + cycle / 3)
def b(start, cycle) = self.until(start + cycle)

def lap(frames, first)
  return lap(frames - 1, first) if frames > 1

  self.until(on_wall(first))
  at = first
  while at < first + CYCLES * PERIOD_NS
    start = on_wall(at)
    a(start, PERIOD_NS)
    b(start, PERIOD_NS)
    at += PERIOD_NS
  end
end

def control
  cycle = PERIOD_NS * 1618 / 1000
  start = Meter.wall_ns
  finish = start + round_ns
  while start < finish
    a(start, cycle)
    b(start, cycle)
    start += cycle
  end
end

def workload
  measure_rounds("all") { control }
  origin = now
  (1..LAPS).each do |n|
    measure_round(n, "all") { lap(n, origin + (n - 1) * CYCLES * PERIOD_NS + n * 7 * PERIOD_NS / LAPS) }
  end
end
