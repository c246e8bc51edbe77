# Adds the time from new() to stop(), on each clock, to a part and to the total.
package Meter;

use v5.36;
use Time::HiRes qw(clock_gettime CLOCK_MONOTONIC CLOCK_PROCESS_CPUTIME_ID CLOCK_THREAD_CPUTIME_ID);

our (%figures, @parts);
our $round = 0;

sub cpu_ns ()  { int(1e9 * clock_gettime(CLOCK_THREAD_CPUTIME_ID)) }
sub wall_ns () { int(1e9 * clock_gettime(CLOCK_MONOTONIC)) }
sub unix_us () { int(1e6 * Time::HiRes::time()) }
sub thread ()  { readlink('/proc/thread-self') =~ s|.*/||r }

sub members (%amounts) { join '', map { sprintf '"%s": %d, ', $_, $amounts{$_} } sort keys %amounts }

# How long this thread has been ready to run, and had no core. See ../has-waits.
sub waited_ns () {
    open my $file, '<', '/proc/thread-self/schedstat' or return $!{ENOENT} ? 0 : die "schedstat: $!";
    return (split ' ', <$file>)[1];
}

# Adds each amount to the part and to the total, and notes the round and the thread.
sub add ($part, $when, %amounts) {
    for my $clock (keys %amounts) {
        $figures{"${_}_$clock"} += $amounts{$clock} for $part, 'total';
    }
    push @parts, sprintf '{%s"part": "%s", "thread_ids": [%d]}', members(%amounts, %$when, round => $round), $part, thread();
}

sub count ($part, $objects, $size) { add($part, {}, objects => $objects, bytes => $objects * $size) }

# For a new thread or a forked child, which must not report its parent's figures.
sub start_again () { (%figures, @parts) = () }

sub new ($class) { bless { waited => waited_ns(), began => unix_us(), cpu => cpu_ns(), wall => wall_ns() }, $class }

sub stop ($self, $part) {
    my $wall   = wall_ns() - $self->{wall};
    my $cpu    = cpu_ns() - $self->{cpu};
    my $waited = waited_ns() - $self->{waited};
    add($part, { from_unix_us => $self->{began} }, wall_ns => $wall, cpu_ns => $cpu, running_ns => $cpu + $waited);
    $figures{waited_ns} += $waited;
}

sub write_truth () {
    my $thread = thread();
    my $cpu    = $thread == $$ ? 1e9 * clock_gettime(CLOCK_PROCESS_CPUTIME_ID) : 0;
    open my $file, '>', "$ENV{DATA_DIR}/truth.$thread.json" or die "truth: $!";
    printf $file qq({%s"parts": [%s], "end": {"unix_us": %d, "process_cpu_ns": %d}}\n),
        members(%figures), join(', ', @parts), unix_us(), $cpu;
}

1;
