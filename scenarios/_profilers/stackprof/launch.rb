# frozen_string_literal: true

# Runs a workload under stackprof, and dumps the result into DATA_DIR as JSON.

require "json"
require "stackprof"

name, mode, interval = ARGV
require name

StackProf.start(mode: mode.to_sym, interval: Integer(interval), raw: true)
Meter.measuring { workload }
StackProf.stop
File.write(File.join(Meter::DATA_DIR, "profile.stackprof"), JSON.generate(StackProf.results))
Meter.write
