# frozen_string_literal: true

# A hundred threads live for the whole run, and each computes once, in its own turn.
#
# The first quarter do so in early, and the rest in late.

THREADS = 100
TURN_NS = RUN_NS / THREADS

def live(turn)
  pause(turn * TURN_NS)
  spin(TURN_NS * 8 / 10)
  pause((THREADS - 1 - turn) * TURN_NS)
end

def early(turn)
  meter = Meter.new
  live(turn)
  meter.stop("early")
end

def late(turn)
  meter = Meter.new
  live(turn)
  meter.stop("late")
end

def workload
  threads = Array.new(THREADS) do |turn|
    start_thread("thread-#{turn}") { turn < THREADS / 4 ? early(turn) : late(turn) }
  end
  threads.each(&:join)
end
