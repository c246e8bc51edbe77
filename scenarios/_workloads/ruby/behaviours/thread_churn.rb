# frozen_string_literal: true

# Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

LIGHT_NS = 200_000_000

def light
  meter = Meter.new
  spin(LIGHT_NS)
  meter.stop("light")
end

def heavy
  meter = Meter.new
  spin(2 * LIGHT_NS)
  meter.stop("heavy")
end

def workload
  (RUN_NS / (3 * LIGHT_NS)).times do
    start_thread("light") { light }.join
    start_thread("heavy") { heavy }.join
  end
end
