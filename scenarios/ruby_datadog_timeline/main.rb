# frozen_string_literal: true

# Runs the timeline under the hook of the adapter for Datadog's gem.

require_relative "../_profilers/datadog-ruby/hook"
require_relative "../_workloads/ruby/timeline"

start("wall")
Meter.measuring { workload }
stop
Meter.write
