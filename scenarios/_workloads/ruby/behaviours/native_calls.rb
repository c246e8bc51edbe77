# frozen_string_literal: true

# Equal CPU time in bytecode, in C that holds the GIL, and in C that has released it.

require "zlib"

TEXT = Random.new(1).bytes(2 * 2**20)
NUMBERS = Array.new(200_000) { _1 * 7919 % 200_003 }.freeze

def in_bytecode = spin(round_ns / 3)

def holding_lock
  finish = Meter.cpu_ns + round_ns / 3
  while Meter.cpu_ns < finish
    NUMBERS.sort
  end
end

def without_lock
  finish = Meter.cpu_ns + round_ns / 3
  while Meter.cpu_ns < finish
    Zlib.deflate(TEXT)
  end
end

def workload
  meter = Meter.new
  in_bytecode
  meter.stop("bytecode")
  meter = Meter.new
  holding_lock
  meter.stop("holding")
  meter = Meter.new
  without_lock
  meter.stop("without")
end
