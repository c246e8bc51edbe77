# frozen_string_literal: true

require "vernier"

def start(mode) = Vernier.start_profile(mode: mode.to_sym, out: "profile.vernier")

def stop = Vernier.stop_profile
