# frozen_string_literal: true

# Three threads sleep, one of them half as long as the others.

def main_nap = pause(round_ns)

def long_nap = pause(round_ns)

def short_nap = pause(round_ns / 2)

def workload
  threads = %w[long short].map { |name| start_thread(name) { measure_rounds(name) { send("#{name}_nap") } } }
  measure_rounds("main") { main_nap }
  threads.each(&:join)
end
