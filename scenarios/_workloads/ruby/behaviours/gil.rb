# frozen_string_literal: true

# Three threads compute for the whole run, so they have one core's CPU time between them.

def contend
  finish = Meter.wall_ns + RUN_NS
  while Meter.wall_ns < finish
    count = 0
    count += 1 while count < TURNS
  end
end

def first
  meter = Meter.new
  contend
  meter.stop("first")
end

def second
  meter = Meter.new
  contend
  meter.stop("second")
end

def third
  meter = Meter.new
  contend
  meter.stop("third")
end

def workload
  %w[first second third].map { |name| start_thread(name) { send(name) } }.each(&:join)
end
