# Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.
use v5.36;
use threads;

use constant LIGHT_NS => 2e8;

sub light () { spin(LIGHT_NS) }

sub heavy () { spin(2 * LIGHT_NS) }

sub workload () {
    for my $turn (1 .. RUN_NS / (3 * LIGHT_NS)) {
        start_thread('light', \&measure_round, $turn, 'light', \&light)->join;
        start_thread('heavy', \&measure_round, $turn, 'heavy', \&heavy)->join;
    }
}

1;
