# What the behaviours' workloads are made of.
use v5.36;
use Time::HiRes ();

use constant RUN_NS => $ENV{EXECUTION_TIME_SEC} * 1e9;
use constant TURNS  => 100_000;

sub spin ($cpu_ns) {
    my $end = Meter::cpu_ns() + $cpu_ns;
    while (Meter::cpu_ns() < $end) {
        for (1 .. TURNS) { }
    }
}

sub pause ($wall_ns) {
    my $end = Meter::wall_ns() + $wall_ns;
    while ((my $left = $end - Meter::wall_ns()) > 0) {
        Time::HiRes::nanosleep($left);
    }
}

# The workload must `use threads`. Each has a copy of the figures, and so its own truth file.
sub start_thread ($name, $body, @arguments) {
    return threads->create(
        sub () {
            open my $comm, '>', '/proc/thread-self/comm' or die "comm: $!";
            syswrite $comm, $name;
            Meter::start_again();
            $body->(@arguments);
            Meter::write_truth();
        }
    );
}

# A string in one allocation of so many bytes. Perl adds a NUL, and one for sharing it. A copy
# shares its bytes until it is changed, and a string that grows is allocated more than once.
sub string ($size) {
    state %of_size;
    chop(my $text = $of_size{$size} //= 'x' x ($size - 2));
    return \$text;
}

1;
