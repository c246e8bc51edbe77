# One thread spends a third of its CPU time in a() and two thirds in b().
use v5.36;

sub a () { spin(PART_NS) }
sub b () { spin(2 * PART_NS) }

sub workload () {
    for (1 .. ROUNDS) {
        my $meter = Meter->new;
        a();
        $meter->stop('a');
        $meter = Meter->new;
        b();
        $meter->stop('b');
    }
}

1;
