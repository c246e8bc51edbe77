# One thread computes for a third of its time in a(), and sleeps for two thirds in b().
use v5.36;

sub a () { spin(round_ns() / 3) }
sub b () { pause(2 * round_ns() / 3) }

sub workload () {
    my $meter = Meter->new;
    a();
    $meter->stop('a');
    $meter = Meter->new;
    b();
    $meter->stop('b');
}

1;
