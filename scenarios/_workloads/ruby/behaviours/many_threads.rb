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

def early(turn) = live(turn)

def late(turn) = live(turn)

def workload
  threads = Array.new(THREADS) do |turn|
    part = turn < THREADS / 4 ? "early" : "late"
    start_thread("thread-#{turn}") { measure_round(turn / 10, part) { send(part, turn) } }
  end
  threads.each(&:join)
end
