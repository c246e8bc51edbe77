# frozen_string_literal: true

# Nearly all time is in hot, in which the runtime has no place to stop.

eval("def hot(x)\n#{"x = x * 31 % 65521\n" * 2000}end", binding, __FILE__, __LINE__)

def cold = nil

def a
  finish = Meter.cpu_ns + round_ns
  while Meter.cpu_ns < finish
    left = 200
    while (left -= 1) >= 0
      hot(left)
      cold
    end
  end
end

def workload
  meter = Meter.new
  a
  meter.stop("a")
end
