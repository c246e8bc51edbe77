# frozen_string_literal: true

# Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

LIGHT_NS = 200_000_000

def light = spin(LIGHT_NS)

def heavy = spin(2 * LIGHT_NS)

def workload
  (RUN_NS / (3 * LIGHT_NS)).times do |turn|
    start_thread("light") { measure_round(turn, "light") { light } }.join
    start_thread("heavy") { measure_round(turn, "heavy") { heavy } }.join
  end
end
