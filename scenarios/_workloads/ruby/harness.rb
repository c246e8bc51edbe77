# frozen_string_literal: true

# Runs a behaviour's workload between the start and stop of an adapter's hook.rb.

require_relative "work"

adapter = ENV.fetch("STACKPROOF_ADAPTER")
$LOAD_PATH << adapter
has_hook = File.exist?("#{adapter}/hook.rb")
load "#{adapter}/hook.rb" if has_hook
load ARGV.fetch(0)

start(ENV.fetch("STACKPROOF_MODE")) if has_hook
# A forked child returns through here as well, and so stops its profiler and writes its truth.
ENV.fetch("STACKPROOF_REPEAT", "").empty? ? workload : in_rounds { workload }
stop if has_hook
Meter.write
