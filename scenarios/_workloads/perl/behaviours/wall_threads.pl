# Three threads sleep, one of them half as long as the others.
use v5.36;
use threads;

sub main_nap () { pause(round_ns()) }

sub long_nap () { pause(round_ns()) }

sub short_nap () { pause(round_ns() / 2) }

sub workload () {
    my @threads = (
        start_thread('long',  \&measure_rounds, 'long',  \&long_nap),
        start_thread('short', \&measure_rounds, 'short', \&short_nap),
    );
    measure_rounds('main', \&main_nap);
    $_->join for @threads;
}

1;
