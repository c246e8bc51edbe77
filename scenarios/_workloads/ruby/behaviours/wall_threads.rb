# frozen_string_literal: true

# Three threads sleep, one of them half as long as the others.

def main_nap = pause(RUN_NS)

def long_nap
  meter = Meter.new
  pause(RUN_NS)
  meter.stop("long")
end

def short_nap
  meter = Meter.new
  pause(RUN_NS / 2)
  meter.stop("short")
end

def workload
  threads = [start_thread("long", &method(:long_nap)), start_thread("short", &method(:short_nap))]
  meter = Meter.new
  main_nap
  meter.stop("main")
  threads.each(&:join)
end
