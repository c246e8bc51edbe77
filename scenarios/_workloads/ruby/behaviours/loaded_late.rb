# frozen_string_literal: true

# What the behaviour `late_code` loads.

def late_spin(cpu_ns)
  finish = Meter.cpu_ns + cpu_ns
  while Meter.cpu_ns < finish
    count = 0
    count += 1 while count < TURNS
  end
end

def late(cpu_ns) = late_spin(cpu_ns)
