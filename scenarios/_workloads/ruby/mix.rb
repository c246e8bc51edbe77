# frozen_string_literal: true

# A fixed amount of small calls, plain loops, allocations and threads, which takes about a second.

require_relative "work"

# The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
MIX_ROUNDS = 8
CALL_TREES = 48 / SLOWDOWN
LOOP_TURNS = 1_200_000 / SLOWDOWN
OBJECT_BYTES = 1024
# Without a string's slot, and the NUL after its text.
LENGTH = OBJECT_BYTES - 41
CHURNED = 32 * 1024
KEPT = Array.new(MIX_ROUNDS) { Array.new(4 * 1024) }

def fibonacci(height) = height < 2 ? height : fibonacci(height - 1) + fibonacci(height - 2)

def calls
  total = 0
  trees = CALL_TREES
  total += fibonacci(20) while (trees -= 1) >= 0
  total
end

# Kernel has a `loop`.
def plain_loop(turns)
  state = 1
  state = (state * 31 + turns) & 0xffffff while (turns -= 1) >= 0
  state
end

def churn
  left = CHURNED
  "x" * LENGTH while (left -= 1) >= 0
end

def keep(objects)
  index = objects.size
  objects[index] = "x" * LENGTH while (index -= 1) >= 0
end

def contend
  mutex = Mutex.new
  start_thread("holder") { mutex.synchronize { pause(40_000_000) } }
  Thread.pass until mutex.locked?
  meter = Meter.new
  mutex.lock
  meter.stop("wait")
end

# Counts a helper thread's CPU time in the total. stackprof often owns up to a lost sample,
# which only a check of the whole profile can excuse.
def beside
  start = Meter.cpu_ns
  result = yield
  Meter.add("beside", cpu_ns: Meter.cpu_ns - start)
  result
end

# Apart from mix, since some profilers name a block after the method that it is written in.
def on_two_threads = %w[first second].map { start_thread(_1) { beside { plain_loop(LOOP_TURNS / 2) } } }.sum(&:value)

def mix
  checksum = 0
  round = -1
  while (round += 1) < MIX_ROUNDS
    meter = Meter.new
    checksum += calls
    meter.stop("calls")
    meter = Meter.new
    checksum += plain_loop(LOOP_TURNS)
    meter.stop("loop")
    meter = Meter.new
    churn
    keep(KEPT[round])
    meter.stop("allocate")
  end
  meter = Meter.new
  checksum += on_two_threads
  meter.stop("threads")
  contend
  Meter::FIGURES["checksum"] = checksum
  Meter.count("churned", MIX_ROUNDS * CHURNED, OBJECT_BYTES)
  Meter.count("kept", KEPT.sum(&:size), OBJECT_BYTES)
end
