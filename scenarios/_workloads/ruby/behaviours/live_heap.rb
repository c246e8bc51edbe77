# frozen_string_literal: true

# Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.

SIZE = 2048
# A string's slot, and the NUL after its text.
HEADER_BYTES = 41
COUNT = 96 * 2**20 / SIZE
KEPT = Array.new(3) { Array.new(COUNT) }

def allocate(objects)
  index = -1
  objects[index] = "x" * (SIZE - HEADER_BYTES) while (index += 1) < COUNT
  objects
end

def keep_none = allocate(KEPT[0]).fill(nil)
def keep_half = allocate(KEPT[1]).fill(nil, COUNT / 2)
def keep_all = allocate(KEPT[2])

def workload
  keep_none
  keep_half
  keep_all
  GC.start
  Meter.count("half", COUNT / 2, SIZE)
  Meter.count("all", COUNT, SIZE)
end
