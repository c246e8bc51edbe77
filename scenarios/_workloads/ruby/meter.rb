# frozen_string_literal: true

require "json"

# Adds this thread's time, from its making to #stop, to a part and to the total. It takes no block,
# which would be a frame.
class Meter
  DATA_DIR = ENV.fetch("DATA_DIR", ".")
  FIGURES = Hash.new(0)
  PARTS = []
  LOCK = Mutex.new

  @spent_bytes = 0

  class << self
    # What a workload has allocated in place of computing.
    attr_accessor :spent_bytes

    def wall_ns = Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
    def cpu_ns = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID, :nanosecond)
    def process_cpu_ns = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :nanosecond)
    def unix_us = Process.clock_gettime(Process::CLOCK_REALTIME, :microsecond)

    # How long this thread has been ready to run, and had no core.
    def waited_ns
      Integer(File.read("/proc/thread-self/schedstat").split[1])
    rescue Errno::ENOENT # See ../has-waits.
      0
    end

    # Adds each amount to the part and to the total, and notes the round and the thread.
    def add(part, amounts, from_unix_us = nil)
      thread = Thread.current
      ids = { thread_ids: [thread.native_thread_id, thread.object_id], thread_names: [*thread.name] }
      LOCK.synchronize do
        amounts.each { |clock, amount| [part, "total"].each { FIGURES["#{_1}_#{clock}"] += amount } }
        PARTS << { part:, round: thread[:round] || 0, from_unix_us:, **ids, **amounts }.compact
      end
    end

    def count(part, objects, size) = add(part, { objects:, bytes: objects * size })

    # For a forked child, which must not report its parent's figures.
    def start_again = [FIGURES, PARTS].each(&:clear)

    # For a launcher: notes the block's wall time, and the CPU time of the whole process.
    def measuring
      wall, cpu = wall_ns, process_cpu_ns
      yield
      FIGURES.update("wall_ns" => wall_ns - wall, "cpu_ns" => process_cpu_ns - cpu)
    end

    def write
      text = JSON.generate({ **FIGURES, parts: PARTS, end: { unix_us:, process_cpu_ns: } })
      File.write(File.join(DATA_DIR, "truth.#{Process.pid}.json"), "#{text}\n")
    end
  end

  def initialize
    @bytes = Meter.spent_bytes
    @waited = Meter.waited_ns
    @began = Meter.unix_us
    @cpu = Meter.cpu_ns
    @wall = Meter.wall_ns
  end

  def stop(part)
    wall_ns = Meter.wall_ns - @wall
    cpu_ns = Meter.cpu_ns - @cpu
    waited = Meter.waited_ns - @waited
    Meter.add(part, { wall_ns:, cpu_ns:, running_ns: cpu_ns + waited, bytes: (Meter.spent_bytes - @bytes).nonzero? }.compact, @began)
    LOCK.synchronize { FIGURES["waited_ns"] += waited }
  end
end
