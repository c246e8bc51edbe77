# frozen_string_literal: true

# One thread computes while another sleeps.

def compute = spin(RUN_NS)

def doze
  meter = Meter.new
  pause(RUN_NS)
  meter.stop("doze")
end

def workload
  sleeper = start_thread("sleeper", &method(:doze))
  Thread.pass
  meter = Meter.new
  compute
  meter.stop("compute")
  sleeper.join
end
