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

sub early ($turn) { live($turn) }

sub late ($turn) { live($turn) }

sub take_turn ($turn) {
    my ($part, $body) = $turn < THREADS / 4 ? ('early', \&early) : ('late', \&late);
    measure_round(int($turn / 10), $part, sub () { $body->($turn) });
}

sub workload () {
    $_->join for map { start_thread("thread-$_", \&take_turn, $_) } 0 .. THREADS - 1;
}

1;
