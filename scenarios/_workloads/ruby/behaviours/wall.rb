# frozen_string_literal: true

# One thread computes for a third of its time in a, and sleeps for two thirds in b.

def a = spin(PART_NS)
def b = pause(2 * PART_NS)

def workload
  rounds = 2
  while (rounds -= 1) >= 0
    meter = Meter.new
    a
    meter.stop("a")
    meter = Meter.new
    b
    meter.stop("b")
  end
end
