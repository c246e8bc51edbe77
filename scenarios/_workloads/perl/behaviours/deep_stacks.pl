# A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.
use v5.36;
no warnings 'recursion';

sub descend ($frames, $cpu_ns) { $frames > 1 ? descend($frames - 1, $cpu_ns) : spin($cpu_ns) }

# A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
sub beyond () { descend($ENV{STACK_DEPTH} + 48, round_ns() / 120) }

sub workload () {
    my $meter = Meter->new;
    descend(8, round_ns() / 3);
    $meter->stop('shallow');
    $meter = Meter->new;
    descend($ENV{STACK_DEPTH}, 2 * round_ns() / 3);
    $meter->stop('deep');
    beyond();
}

1;
