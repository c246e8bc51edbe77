# frozen_string_literal: true

require_relative "truth"

# Adds this thread's time, from its making to #stop, to a part and to the total. It takes no block,
# which would be a frame.
class Meter
  FIGURES = Hash.new(0)
  LOCK = Mutex.new

  class << self
    # How long this thread has been ready to run, and had no core.
    def waited_ns = Integer(File.read("/proc/thread-self/schedstat").split[1])

    def add(part, amounts)
      LOCK.synchronize do
        amounts.each { |clock, amount| [part, "total"].each { FIGURES["#{_1}_#{clock}"] += amount } }
      end
    end

    def count(part, objects, size) = add(part, objects:, bytes: objects * size)

    def write
      File.write(File.join(Truth::DATA_DIR, "truth.#{Process.pid}.json"), "#{JSON.generate(FIGURES)}\n")
    end
  end

  def initialize
    @waited = Meter.waited_ns
    @cpu = Truth.thread_cpu_ns
    @wall = Truth.wall_ns
  end

  def stop(part)
    wall_ns = Truth.wall_ns - @wall
    cpu_ns = Truth.thread_cpu_ns - @cpu
    waited = Meter.waited_ns - @waited
    Meter.add(part, wall_ns:, cpu_ns:, running_ns: cpu_ns + waited)
    LOCK.synchronize { FIGURES["waited_ns"] += waited }
  end
end
