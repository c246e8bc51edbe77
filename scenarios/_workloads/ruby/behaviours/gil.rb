# frozen_string_literal: true

# Three threads compute for the whole run, so they have one core's CPU time between them.

def contend
  finish = Meter.wall_ns + round_ns
  while Meter.wall_ns < finish
    count = 0
    count += 1 while count < TURNS
  end
end

def first = contend

def second = contend

def third = contend

def workload
  %w[first second third].map { |name| start_thread(name) { measure_rounds(name) { send(name) } } }.each(&:join)
end
