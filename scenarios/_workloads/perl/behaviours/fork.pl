# A process computes for a third of the time, then waits for a forked child that does the rest.
#
# The parent goes first, so that a child which kept its samples would count them again.
use v5.36;

sub in_parent () { spin(round_ns() / 3) }
sub in_child ()  { spin(2 * round_ns() / 3) }

sub workload () {
    measure_rounds('parent', \&in_parent);
    if (my $child = fork // die "fork: $!") {
        waitpid $child, 0;
        die 'the child failed' if $?;
        return;
    }
    Meter::start_again();
    measure_rounds('child', \&in_child);
}

1;
