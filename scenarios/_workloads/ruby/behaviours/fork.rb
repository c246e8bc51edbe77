# frozen_string_literal: true

# A process computes for a third of the time, then waits for a forked child that does the rest.
#
# The parent goes first, so that a child which kept its samples would count them again.

def in_parent = spin(round_ns / 3)
def in_child = spin(2 * round_ns / 3)

def workload
  measure_rounds("parent") { in_parent }
  if (child = fork)
    raise "the child failed" unless Process.wait2(child).last.success?

    return
  end
  Meter.start_again
  measure_rounds("child") { in_child }
end
