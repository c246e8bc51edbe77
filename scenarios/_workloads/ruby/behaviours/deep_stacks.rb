# frozen_string_literal: true

# A third of the time is under 8 frames of descend, and two thirds under STACK_DEPTH.

def descend(frames, cpu_ns) = frames > 1 ? descend(frames - 1, cpu_ns) : spin(cpu_ns)

# A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
def beyond = descend(Integer(ENV.fetch("STACK_DEPTH")) + 48, round_ns / 120)

def workload
  meter = Meter.new
  descend(8, round_ns / 3)
  meter.stop("shallow")
  meter = Meter.new
  descend(Integer(ENV.fetch("STACK_DEPTH")), 2 * round_ns / 3)
  meter.stop("deep")
  beyond
end
