# frozen_string_literal: true

# One thread computes for a third of its time in a, and sleeps for two thirds in b.

def a = spin(round_ns / 3)
def b = pause(2 * round_ns / 3)

def workload
  meter = Meter.new
  a
  meter.stop("a")
  meter = Meter.new
  b
  meter.stop("b")
end
