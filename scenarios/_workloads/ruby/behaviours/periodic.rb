# frozen_string_literal: true

# Of each of the sampler's periods, the first third is spent in a and the rest in b.

PERIOD_NS = Integer(ENV.fetch("SAMPLING_PERIOD_NS"))

def until(finish)
  nil while Truth.wall_ns < finish
end

def a(start) = self.until(start + PERIOD_NS / 3)
def b(start) = self.until(start + PERIOD_NS)

def workload
  meter = Meter.new
  start = first = Truth.wall_ns
  while start < first + RUN_NS
    a(start)
    b(start)
    start += PERIOD_NS
  end
  meter.stop("all")
end
