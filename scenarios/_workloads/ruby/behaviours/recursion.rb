# frozen_string_literal: true

# ping and pong call each other 20 frames deep and return at once, over and over.

def ping(frames) = frames > 1 && pong(frames - 1)
def pong(frames) = frames > 1 && ping(frames - 1)

def a
  finish = Meter.cpu_ns + RUN_NS
  while Meter.cpu_ns < finish
    left = 10_000
    ping(20) while (left -= 1) >= 0
  end
end

def workload
  meter = Meter.new
  a
  meter.stop("a")
end
