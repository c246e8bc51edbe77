# frozen_string_literal: true

# The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may disturb.

require "fiddle/import"
require "io/nonblock"
require_relative "../mix"

# Ruby's own methods would try again after EINTR. A C extension calls these.
module Libc
  extend Fiddle::Importer
  dlload Fiddle::Handle::DEFAULT
  extern "int usleep(int)"
  extern "int epoll_create(int)"
  extern "int epoll_wait(int, void*, int, int)"
  extern "long read(int, void*, long)"
  extern "int getitimer(int, void*)"
  extern "int alarm(int)"
end

ROUNDS = 20
BLOCK_MS = 10
TIMER_SECONDS = 1000
BUFFER = Fiddle::Pointer.malloc(64)

# Before the profiler starts, unless it has started from outside and taken the timer already.
ENTRIES = Dir.children("/usr/bin").size
HAS_TIMER = Libc.getitimer(0, BUFFER).zero? && BUFFER[0, 32].bytes.all?(&:zero?)
OWN_SIGNALS = HAS_TIMER ? %w[USR1 ALRM] : %w[USR1]
RECEIVED = []
OWN_SIGNALS.each { |name| trap(name) { RECEIVED << name } }
Libc.alarm(TIMER_SECONDS) if HAS_TIMER

def note(fact, happened) = Meter::FIGURES[fact] += happened ? 1 : 0

def read_cut?
  IO.pipe do |reader, writer|
    reader.nonblock = false
    thread = start_thread("writer") { beside { spin(BLOCK_MS * 10**6) }.then { writer.write("x") } }
    (Libc.read(reader.fileno, BUFFER, 1) != 1).tap { thread.join }
  end
end

def listing_bad?
  Dir.children("/usr/bin").size != ENTRIES
rescue Errno::EINTR
  true
end

def block
  nothing = Libc.epoll_create(1)
  ROUNDS.times do
    note("rounds", true)
    note("cut_sleeps", Libc.usleep(BLOCK_MS * 1000) != 0)
    note("cut_waits", Libc.epoll_wait(nothing, BUFFER, 1, BLOCK_MS) != 0)
    note("cut_reads", read_cut?)
    note("bad_listings", listing_bad?)
  end
end

def child_bad?
  reader, writer = IO.pipe
  child = fork { exec(["#{ENV.fetch("STACKPROOF_WORKLOADS")}/child", "child"], out: writer) }
  writer.close
  reader.read != "counted\n" || Process.wait2(child).last.exitstatus != 7
end

def signals_wrong?
  OWN_SIGNALS.each { Process.kill(_1, Process.pid) }
  # Counted in pauses, since time may pass with no core for the handler.
  2000.times { pause(10**6) if RECEIVED.size < OWN_SIGNALS.size }
  RECEIVED.sort != OWN_SIGNALS.sort
end

def workload
  if ENV["STACKPROOF_BRIEF"].to_s.empty?
    mix
    meter = Meter.new
    block
    note("bad_children", child_bad?)
    note("wrong_signals", signals_wrong?)
    meter.stop("blocked")
    note("lost_timers", !HAS_TIMER || Libc.alarm(0) < TIMER_SECONDS / 2)
  else
    spin(100_000_000)
  end
  puts "the workload has ended"
end
