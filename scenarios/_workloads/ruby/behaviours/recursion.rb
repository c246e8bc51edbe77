# frozen_string_literal: true

# Two chains of ten functions take turns, and each returns at once. No two depths have one function,
# and no depth always has the same, so a stack that changes while it is read cannot look whole.

def ping_10 = nil
def ping_9 = ping_10
def ping_8 = ping_9
def ping_7 = ping_8
def ping_6 = ping_7
def ping_5 = ping_6
def ping_4 = ping_5
def ping_3 = ping_4
def ping_2 = ping_3
def ping_1 = ping_2 || ping_2 || ping_2
def pong_10 = nil
def pong_9 = pong_10
def pong_8 = pong_9
def pong_7 = pong_8
def pong_6 = pong_7
def pong_5 = pong_6
def pong_4 = pong_5
def pong_3 = pong_4
def pong_2 = pong_3
def pong_1 = pong_2 || pong_2 || pong_2

def a
  finish = Meter.cpu_ns + round_ns
  while Meter.cpu_ns < finish
    left = 3_000
    while (left -= 1) >= 0
      ping_1
      pong_1
    end
  end
end

def workload
  meter = Meter.new
  a
  meter.stop("a")
end
