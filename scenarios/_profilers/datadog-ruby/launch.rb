# frozen_string_literal: true

# Runs a workload under Datadog's profiler, and keeps in DATA_DIR what it would have uploaded.

require "datadog"
require ARGV.fetch(0)

# Stands in for the gem's HTTP transport.
class FileTransport
  def initialize
    @count = 0
  end

  def export(flush)
    path = File.join(Meter::DATA_DIR, "profiles.#{@count += 1}.pprof")
    File.binwrite(path, flush.encoded_profile._native_bytes).positive?
  end
end

Datadog.configure do |settings|
  settings.profiling.exporter.transport = FileTransport.new
  settings.profiling.enabled = true
end
Datadog::Profiling.wait_until_running
Meter.measuring { workload }
Datadog.shutdown!
Meter.write
