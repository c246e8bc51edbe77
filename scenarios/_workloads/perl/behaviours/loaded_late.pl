# What the behaviour `late_code` loads.
use v5.36;

sub late_spin ($cpu_ns) {
    my $end = Meter::cpu_ns() + $cpu_ns;
    while (Meter::cpu_ns() < $end) {
        for (1 .. TURNS) { }
    }
}

sub late ($cpu_ns) { late_spin($cpu_ns) }

1;
