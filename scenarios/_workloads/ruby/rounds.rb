# frozen_string_literal: true

# Splits a run into rounds, each under a frame of its own: round_1, round_2 and so on.

# Each round's thousandths of the run. Round 0 is all of a run that has no rounds.
THOUSANDTHS = "1000 #{ENV.fetch('STACKPROOF_ROUNDS', '')}".split.map { Integer(_1) }.freeze
ROUND_NUMBERS = (THOUSANDTHS.size == 1 ? [0] : (1...THOUSANDTHS.size).to_a).freeze
THOUSANDTHS.each_index { eval("def round_#{_1} = yield", binding, __FILE__, __LINE__) }

# How long this thread's round should run.
def round_ns = RUN_NS * THOUSANDTHS[Thread.current[:round] || 0] / 1000

def in_round(index, &body)
  number = Thread.current[:round] = ROUND_NUMBERS[index % ROUND_NUMBERS.size]
  send(:"round_#{number}", &body)
end

def in_rounds(&body) = ROUND_NUMBERS.each_index { in_round(_1, &body) }

# Measures the block as a part of one round. After the last round comes the first again.
def measure_round(index, part, &body)
  meter = Meter.new
  in_round(index, &body)
  meter.stop(part)
end

def measure_rounds(part, &body) = ROUND_NUMBERS.each_index { measure_round(_1, part, &body) }
