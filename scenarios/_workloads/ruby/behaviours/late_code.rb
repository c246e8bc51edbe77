# frozen_string_literal: true

# A third of the time is in early, and the rest in code that is compiled only after that.

def early = spin(round_ns / 3)

def workload
  measure_rounds("early") { early }
  require_relative "loaded_late"
  measure_rounds("late") { late(2 * round_ns / 3) }
end
