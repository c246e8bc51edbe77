# frozen_string_literal: true

# a raises and rescues for a quarter of the time, b for half, and then calm computes.

require_relative "../service"

FRAMES = 4

# A rescue clause has a frame of its own, which stackprof names as its method. So the clause is in the
# one method that may call itself. Meanwhile, the method is on the line of `begin`, so that has the call.
def unwind(frames)
  if frames > FRAMES
    begin unwind(FRAMES); rescue KeyError then return 1 end
  end
  count = 0
  count += 1 while count < 500
  raise KeyError if frames == 1

  unwind(frames - 1)
end

def attempt
  unwind(FRAMES + 1)
end

def a
  finish = Meter.wall_ns + round_ns / 4
  caught = 0
  caught += attempt while Meter.wall_ns < finish
  caught
end

def b
  finish = Meter.wall_ns + round_ns / 2
  caught = 0
  caught += attempt while Meter.wall_ns < finish
  caught
end

def calm = spin(round_ns / 4)

def workload
  meter = Meter.new
  Meter.add("a", { throws: a })
  meter.stop("a")
  meter = Meter.new
  Meter.add("b", { throws: b })
  meter.stop("b")
  meter = Meter.new
  calm
  meter.stop("calm")
end
