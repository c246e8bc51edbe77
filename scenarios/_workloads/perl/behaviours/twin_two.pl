# For the behaviour `names`: the same name, at the same line, as in its twin.
use v5.36;

sub Two::twin ($cpu_ns) { spin($cpu_ns) }

1;
