# A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
# sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
# own period, shifted by n * 7/16 of it. Those go by the clock of the mode.
use v5.36;

use constant { LAPS => 16, CYCLES => 30, PERIOD_NS => $ENV{SAMPLING_PERIOD_NS} };

sub now () { $ENV{STACKPROOF_MODE} eq 'cpu' ? Meter::cpu_ns() : Meter::wall_ns() }

# Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
sub on_wall ($at) { $at - now() + Meter::wall_ns() }

# A keyword, so it is called with an ampersand.
sub until ($end) { 1 while Meter::wall_ns() < $end }

sub a ($start, $cycle) { &until($start + $cycle / 3) }
sub b ($start, $cycle) { &until($start + $cycle) }

sub lap ($frames, $first) {
    return lap($frames - 1, $first) if $frames > 1;
    &until(on_wall($first));
    for my $done (0 .. CYCLES - 1) {
        my $start = on_wall($first + $done * PERIOD_NS);
        a($start, PERIOD_NS);
        b($start, PERIOD_NS);
    }
}

sub control () {
    my ($cycle, $length) = (1.618 * PERIOD_NS, round_ns());
    my $first = Meter::wall_ns();
    for (my $start = $first; $start < $first + $length; $start += $cycle) {
        a($start, $cycle);
        b($start, $cycle);
    }
}

sub workload () {
    measure_rounds('all', \&control);
    my $origin = now();
    for my $n (1 .. LAPS) {
        measure_round($n, 'all', sub () { lap($n, $origin + (($n - 1) * CYCLES + $n * 7 / LAPS) * PERIOD_NS) });
    }
}

1;
