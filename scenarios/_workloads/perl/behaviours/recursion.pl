# ping() and pong() call each other 20 frames deep and return at once, over and over.
use v5.36;

# A loop keeps the calls to a number that a profiler which records each can write.
sub ping ($frames) {
    pong($frames - 1) if $frames > 1;
    for (1 .. 1000) { }
}

sub pong ($frames) {
    ping($frames - 1) if $frames > 1;
    for (1 .. 1000) { }
}

sub a () {
    my $end = Meter::cpu_ns() + RUN_NS;
    ping(20) while Meter::cpu_ns() < $end;
}

sub workload () {
    my $meter = Meter->new;
    a();
    $meter->stop('a');
}

1;
