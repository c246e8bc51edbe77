# One thread spends a third of its CPU time in a() and two thirds in b().
use v5.36;

sub a () { spin(round_ns() / 3) }
sub b () { spin(2 * round_ns() / 3) }

sub workload () {
    my $meter = Meter->new;
    a();
    $meter->stop('a');
    $meter = Meter->new;
    b();
    $meter->stop('b');
}

1;
