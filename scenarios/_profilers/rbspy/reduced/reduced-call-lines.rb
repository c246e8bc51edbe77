# frozen_string_literal: true

def work
  count = 0
  count += 1 while count < 8000
end

def f1
  work
end

def f0
  work
  f1
end

finish = Time.now + 5
f0 while Time.now < finish

# Profiler:       rbspy (rbspy 0.45.0), for the mode wall
# Command:        rbspy record --format collapsed --file profile.folded -- ruby reduced-call-lines.rb
# True stack:     f0;f1;work
# Reported stack: Object#f0;Object#f1;Object#work
# What is wrong:  Object#f0 calls Object#f1 at line 14, not 15 (wrong line), in 100.0% of the samples
