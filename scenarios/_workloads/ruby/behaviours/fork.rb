# frozen_string_literal: true

# A process computes for a third of the time, then waits for a forked child that does the rest.
#
# The parent goes first, so that a child which kept its samples would count them again.

def in_parent = spin(RUN_NS / 3)
def in_child = spin(2 * RUN_NS / 3)

def workload
  meter = Meter.new
  in_parent
  meter.stop("parent")
  if (child = fork)
    raise "the child failed" unless Process.wait2(child).last.success?

    return
  end
  Meter::FIGURES.clear
  meter = Meter.new
  in_child
  meter.stop("child")
end
