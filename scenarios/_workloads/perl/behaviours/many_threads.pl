# A hundred threads live for the whole run, and each computes once, in its own turn.
#
# The first quarter do so in early(), and the rest in late().
use v5.36;
use threads;

use constant THREADS => 100;
use constant TURN_NS => RUN_NS / THREADS;

sub live ($turn) {
    pause($turn * TURN_NS);
    spin(0.8 * TURN_NS);
    pause((THREADS - 1 - $turn) * TURN_NS);
}

sub early ($turn) {
    my $meter = Meter->new;
    live($turn);
    $meter->stop('early');
}

sub late ($turn) {
    my $meter = Meter->new;
    live($turn);
    $meter->stop('late');
}

sub workload () {
    $_->join for map { start_thread("thread-$_", $_ < THREADS / 4 ? \&early : \&late, $_) } 0 .. THREADS - 1;
}

1;
