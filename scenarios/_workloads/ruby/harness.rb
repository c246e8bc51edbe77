# frozen_string_literal: true

# Runs a behaviour's workload between the start and stop of an adapter's hook.rb.

require_relative "work"

adapter = ENV.fetch("STACKPROOF_ADAPTER")
$LOAD_PATH << adapter
PROFILER_MODE = ENV.fetch("STACKPROOF_MODE")
HAS_HOOK = File.exist?("#{adapter}/hook.rb")
load "#{adapter}/hook.rb" if HAS_HOOK

# For workloads too. Without a hook, nothing happens.
def call_hook(name, *arguments) = (send(name, *arguments) if HAS_HOOK)

load ARGV.fetch(0)

# Ruby leaves it without one, and any name in a profile would then be as good as another.
Thread.main.name = "main"

call_hook(:start, PROFILER_MODE)
# A forked child returns through here as well, and so stops its profiler and writes its truth.
ENV.fetch("STACKPROOF_REPEAT", "").empty? ? workload : in_rounds { workload }
call_hook(:stop)
Meter.write
