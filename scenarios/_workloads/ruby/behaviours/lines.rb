# frozen_string_literal: true

# A third of the time is on one line of hot, under a, and two thirds on the next, under b.

def hot(first, second)
  first -= 1 while first > 0 # @first
  second -= 1 while second > 0 # @second
end

def a
  finish = Meter.cpu_ns + PART_NS
  while Meter.cpu_ns < finish
    hot(TURNS, 0) # @a_hot
  end
end

def b
  finish = Meter.cpu_ns + 2 * PART_NS
  while Meter.cpu_ns < finish
    hot(0, TURNS) # @b_hot
  end
end

def workload
  rounds = 2
  while (rounds -= 1) >= 0
    meter = Meter.new
    a # @workload_a
    meter.stop("a")
    meter = Meter.new
    b # @workload_b
    meter.stop("b")
  end
end
