# Two chains of ten functions take turns, and each returns at once. No two depths have one function,
# and no depth always has the same, so a stack that changes while it is read cannot look whole.
use v5.36;

# A loop keeps the calls to a number that a profiler which records each can write.
sub ping_10 () { for (1 .. 1000) { } }
sub ping_9 () { ping_10(); for (1 .. 1000) { } }
sub ping_8 () { ping_9(); for (1 .. 1000) { } }
sub ping_7 () { ping_8(); for (1 .. 1000) { } }
sub ping_6 () { ping_7(); for (1 .. 1000) { } }
sub ping_5 () { ping_6(); for (1 .. 1000) { } }
sub ping_4 () { ping_5(); for (1 .. 1000) { } }
sub ping_3 () { ping_4(); for (1 .. 1000) { } }
sub ping_2 () { ping_3(); for (1 .. 1000) { } }
sub ping_1 () { ping_2(); for (1 .. 1000) { } }
sub pong_10 () { for (1 .. 1000) { } }
sub pong_9 () { pong_10(); for (1 .. 1000) { } }
sub pong_8 () { pong_9(); for (1 .. 1000) { } }
sub pong_7 () { pong_8(); for (1 .. 1000) { } }
sub pong_6 () { pong_7(); for (1 .. 1000) { } }
sub pong_5 () { pong_6(); for (1 .. 1000) { } }
sub pong_4 () { pong_5(); for (1 .. 1000) { } }
sub pong_3 () { pong_4(); for (1 .. 1000) { } }
sub pong_2 () { pong_3(); for (1 .. 1000) { } }
sub pong_1 () { pong_2(); for (1 .. 1000) { } }

sub a () {
    my $end = Meter::cpu_ns() + round_ns();
    while (Meter::cpu_ns() < $end) {
        ping_1();
        pong_1();
    }
}

sub workload () {
    my $meter = Meter->new;
    a();
    $meter->stop('a');
}

1;
