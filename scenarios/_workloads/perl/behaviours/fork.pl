# A process computes for a third of the time, then waits for a forked child that does the rest.
#
# The parent goes first, so that a child which kept its samples would count them again.
use v5.36;

sub in_parent () { spin(2 * PART_NS) }
sub in_child ()  { spin(4 * PART_NS) }

sub workload () {
    my $meter = Meter->new;
    in_parent();
    $meter->stop('parent');
    if (my $child = fork // die "fork: $!") {
        waitpid $child, 0;
        die 'the child failed' if $?;
        return;
    }
    %Meter::figures = ();
    $meter = Meter->new;
    in_child();
    $meter->stop('child');
}

1;
