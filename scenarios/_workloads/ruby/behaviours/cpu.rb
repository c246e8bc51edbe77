# frozen_string_literal: true

# One thread spends a third of its CPU time in a and two thirds in b.

def a = spin(round_ns / 3)
def b = spin(2 * round_ns / 3)

def workload
  meter = Meter.new
  a
  meter.stop("a")
  meter = Meter.new
  b
  meter.stop("b")
end
