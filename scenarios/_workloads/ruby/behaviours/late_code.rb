# frozen_string_literal: true

# A third of the time is in early, and the rest in code that is compiled only after that.

def early = spin(RUN_NS / 3)

def workload
  meter = Meter.new
  early
  meter.stop("early")
  require_relative "loaded_late"
  meter = Meter.new
  late(2 * RUN_NS / 3)
  meter.stop("late")
end
