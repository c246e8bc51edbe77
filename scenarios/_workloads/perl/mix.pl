# A fixed amount of small calls and plain loops, which takes about a second.
use v5.36;

# The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
use constant { MIX_ROUNDS => 8, CALL_TREES => 4, LOOP_TURNS => 700_000 };

sub fibonacci ($n) { $n < 2 ? $n : fibonacci($n - 1) + fibonacci($n - 2) }

sub calls () {
    my $total = 0;
    $total += fibonacci(20) for 1 .. CALL_TREES;
    return $total;
}

sub loop ($turns) {
    my $state = 1;
    $state = ($state * 31 + $_) & 0xffffff for 1 .. $turns;
    return $state;
}

sub mix () {
    for (1 .. MIX_ROUNDS) {
        my $meter = Meter->new;
        $Meter::figures{checksum} += calls();
        $meter->stop('calls');
        $meter = Meter->new;
        $Meter::figures{checksum} += loop(LOOP_TURNS);
        $meter->stop('loop');
    }
}

1;
