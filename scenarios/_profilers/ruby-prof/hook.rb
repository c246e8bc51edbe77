# frozen_string_literal: true

require "ruby-prof"

PROFILE = RubyProf::Profile.new

def start(_mode) = PROFILE.start

def stop = RubyProf::CallTreePrinter.new(PROFILE.stop).print(path: ".")
