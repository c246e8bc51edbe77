# A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().
use v5.36;

sub hot ($first, $second) {
    for (1 .. $first)  { }    # @first
    for (1 .. $second) { }    # @second
}

sub a () {
    my $end = Meter::cpu_ns() + PART_NS;
    hot(TURNS, 0) while Meter::cpu_ns() < $end;    # @a_hot
}

sub b () {
    my $end = Meter::cpu_ns() + 2 * PART_NS;
    hot(0, TURNS) while Meter::cpu_ns() < $end;    # @b_hot
}

sub workload () {
    for (1 .. ROUNDS) {
        my $meter = Meter->new;
        a();    # @workload_a
        $meter->stop('a');
        $meter = Meter->new;
        b();    # @workload_b
        $meter->stop('b');
    }
}

1;
