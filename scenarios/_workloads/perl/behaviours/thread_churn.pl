# Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.
use v5.36;
use threads;

use constant LIGHT_NS => 2e8;

sub light () {
    my $meter = Meter->new;
    spin(LIGHT_NS);
    $meter->stop('light');
}

sub heavy () {
    my $meter = Meter->new;
    spin(2 * LIGHT_NS);
    $meter->stop('heavy');
}

sub workload () {
    for (1 .. RUN_NS / (3 * LIGHT_NS)) {
        start_thread('light', \&light)->join;
        start_thread('heavy', \&heavy)->join;
    }
}

1;
