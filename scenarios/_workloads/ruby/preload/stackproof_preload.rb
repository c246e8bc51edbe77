# frozen_string_literal: true

# Runs the user's program between the start and stop of an adapter's hook.rb. Its children are left alone.

adapter = ENV.fetch("STACKPROOF_ADAPTER")
is_program = -> { Process.pid == ENV["STACKPROOF_PID"].to_i }
# Some profilers do not pass the exit code on.
at_exit do
  code = $!.respond_to?(:status) ? $!.status : ($! && 1)
  File.write(ENV.fetch("STACKPROOF_EXIT_FILE"), code.to_i) if is_program.call && !$!.is_a?(SignalException)
end
if is_program.call && File.exist?("#{adapter}/hook.rb")
  in_run_folder = lambda do |&body|
    own = ENV.fetch("DATA_DIR", nil)
    ENV["DATA_DIR"] = ENV.fetch("STACKPROOF_DATA_DIR")
    Dir.chdir(ENV.fetch("DATA_DIR"), &body)
    ENV["DATA_DIR"] = own
  end
  # In a module, since the program may have a start and a stop of its own.
  hook = Object.new
  $LOAD_PATH << adapter
  in_run_folder.call do
    hook.extend(Module.new.tap { load("#{adapter}/hook.rb", _1) })
    hook.send(:start, ENV.fetch("STACKPROOF_MODE"))
  end
  at_exit { in_run_folder.call { hook.send(:stop) } }
end
