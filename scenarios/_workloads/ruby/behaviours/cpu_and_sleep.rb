# frozen_string_literal: true

# One thread computes while another sleeps.

def compute = spin(round_ns)

def doze = pause(round_ns)

def workload
  sleeper = start_thread("sleeper") { measure_rounds("doze") { doze } }
  Thread.pass
  measure_rounds("compute") { compute }
  sleeper.join
end
