# frozen_string_literal: true

# The main thread computes, sleeps, and waits on a mutex, a queue, select and a socket, for 0.8 s
# each. Expectations name windows in seconds, so the length of the run is fixed.

require "io/wait"
require "socket"
require_relative "meter"

PHASE_NS = 800_000_000

def sleep_until(deadline_ns) = sleep([deadline_ns - Meter.wall_ns, 0].max / 1e9)

def compute(deadline_ns)
  while Meter.wall_ns < deadline_ns
    count = 0
    count += 1 while count < 10_000
  end
end

def nap(deadline_ns) = sleep_until(deadline_ns)
def take_mutex(mutex) = mutex.synchronize {}
def take_from_queue(queue) = queue.pop
def select_pipe(pipe) = IO.select([pipe])
def await_socket(socket) = socket.wait_readable

def workload
  # Deadlines count from one start, so that a late phase does not delay the next ones.
  start = Meter.wall_ns
  ends = (1..6).map { |phase| start + phase * PHASE_NS }
  mutex = Mutex.new
  queue = Queue.new
  pipe, pipe_writer = IO.pipe
  socket, peer = UNIXSocket.pair

  waker = Thread.new do
    mutex.synchronize { sleep_until(ends[2]) }
    [queue, pipe_writer, peer].zip(ends[3..]) do |channel, deadline_ns|
      sleep_until(deadline_ns)
      channel << "."
    end
  end
  Thread.pass until mutex.locked?

  compute(ends[0])
  nap(ends[1])
  take_mutex(mutex)
  take_from_queue(queue)
  select_pipe(pipe)
  await_socket(socket)
  waker.join
end
