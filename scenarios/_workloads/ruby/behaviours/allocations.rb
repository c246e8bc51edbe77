# frozen_string_literal: true

# A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.

SMALL = 1024
LARGE = 64 * SMALL
BATCH = 128 * LARGE
# A string's slot, and the NUL after its text.
HEADER_BYTES = 41

def allocate(size, total)
  "x" * (size - HEADER_BYTES) while (total -= size) >= 0
end

def small = allocate(SMALL, BATCH)

def mixed
  size = SMALL
  while size <= LARGE
    allocate(size, BATCH / 2)
    size *= LARGE / SMALL
  end
end

def large = allocate(LARGE, 2 * BATCH)

def workload
  batches = 1 + 15 * round_ns / 10**9
  batch = -1
  while (batch += 1) < 3 * batches
    send(%i[small mixed large][batch / batches])
    pause(10_000_000)
  end
  total = batches * BATCH
  Meter.count("small", total / SMALL, SMALL)
  [SMALL, LARGE].each { Meter.count("mixed", total / 2 / _1, _1) }
  Meter.count("large", 2 * total / LARGE, LARGE)
end
