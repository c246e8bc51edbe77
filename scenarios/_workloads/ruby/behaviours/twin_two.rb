# frozen_string_literal: true

# For the behaviour `names`: the same name, at the same line, as in its twin.
module TwinTwo
  def self.twin(cpu_ns) = spin(cpu_ns)
end
