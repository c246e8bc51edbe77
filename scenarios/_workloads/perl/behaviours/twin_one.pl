# For the behaviour `names`: the same name, at the same line, as in its twin.
use v5.36;

sub One::twin ($cpu_ns) { spin($cpu_ns) }

1;
