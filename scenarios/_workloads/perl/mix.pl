# A fixed amount of small calls, plain loops and allocations, which takes about a second.
use v5.36;

# The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
use constant { MIX_ROUNDS => 8, CALL_TREES => 4, LOOP_TURNS => 700_000 };
use constant { OBJECT_BYTES => 1024, CHURNED => 32 * 1024, KEPT => 4 * 1024 };

# Never freed, since the profiler looks at the heap after the workload has returned.
my @kept;
my $original = 'x' x (OBJECT_BYTES - 2);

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

# As string() does, but without a call for each object, which a tracing profiler would record.
sub churn () {
    for (1 .. CHURNED) {
        chop(my $text = $original);
        undef $text;
    }
}

sub keep () { chop($kept[@kept] = $original) for 1 .. KEPT }

sub mix () {
    for (1 .. MIX_ROUNDS) {
        my $meter = Meter->new;
        $Meter::figures{checksum} += calls();
        $meter->stop('calls');
        $meter = Meter->new;
        $Meter::figures{checksum} += loop(LOOP_TURNS);
        $meter->stop('loop');
        $meter = Meter->new;
        churn();
        keep();
        $meter->stop('allocate');
    }
    Meter::count('churned', MIX_ROUNDS * CHURNED, OBJECT_BYTES);
    Meter::count('kept', scalar @kept, OBJECT_BYTES);
}

1;
