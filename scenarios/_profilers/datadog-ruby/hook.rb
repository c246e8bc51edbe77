# frozen_string_literal: true

require "datadog"

Datadog::Profiling::Exporter.send(:remove_const, :PROFILE_DURATION_THRESHOLD_SECONDS)
Datadog::Profiling::Exporter::PROFILE_DURATION_THRESHOLD_SECONDS = 0

# Stands in for the gem's HTTP transport, and keeps each profile that it would have uploaded.
class FileTransport
  def export(flush)
    @count = @count.to_i + 1
    path = File.join(ENV.fetch("DATA_DIR"), "profiles.#{Process.pid}.#{@count}.pprof")
    File.binwrite(path, flush.encoded_profile._native_bytes).positive?
  end
end

# Samples get their labels from the tracer, but there is no agent to take its traces.
class DropTraces
  def write(_trace) = nil
  def stop = nil
end

# The gem stops sampling after its first hundred allocations, until one comes a second later.
def sit_out_first_second
  200.times { Object.new }
  sleep 1.05
  Object.new
end

def start(mode)
  samples_allocations = %w[alloc heap].include?(mode)
  Datadog.configure do |settings|
    settings.telemetry.enabled = false
    settings.remote.enabled = false
    settings.crashtracking.enabled = false
    settings.diagnostics.startup_logs.enabled = false
    settings.tracing.writer = DropTraces.new
    settings.profiling.exporter.transport = FileTransport.new
    settings.profiling.enabled = true
    settings.profiling.allocation_enabled = samples_allocations
    settings.profiling.advanced.experimental_heap_enabled = mode == "heap"
  end
  Datadog::Profiling.wait_until_running
  sit_out_first_second if samples_allocations && ENV["SIT_OUT_FIRST_SECOND"] == "1"
end

def collect_garbage = (GC.start if Datadog.configuration.profiling.advanced.experimental_heap_enabled)

# It runs before the gem's own handler, which writes the profile of a program that ends early.
at_exit { collect_garbage }

def stop
  collect_garbage
  Datadog.shutdown!
end

def label(number, _parent) = Datadog::Tracing.trace("work", id: number)

def unlabel(span, _outer) = span.finish
