# Adds the time from new() to stop(), on each clock, to a part and to the total.
package Meter;

use v5.36;
use Time::HiRes qw(clock_gettime CLOCK_MONOTONIC CLOCK_THREAD_CPUTIME_ID);

our %figures;

sub cpu_ns ()  { int(1e9 * clock_gettime(CLOCK_THREAD_CPUTIME_ID)) }
sub wall_ns () { int(1e9 * clock_gettime(CLOCK_MONOTONIC)) }

# How long this thread has been ready to run, and had no core.
sub waited_ns () {
    open my $file, '<', '/proc/thread-self/schedstat' or die "schedstat: $!";
    return (split ' ', <$file>)[1];
}

sub add ($part, %amounts) {
    for my $clock (keys %amounts) {
        $figures{"${_}_$clock"} += $amounts{$clock} for $part, 'total';
    }
}

sub count ($part, $objects, $size) { add($part, objects => $objects, bytes => $objects * $size) }

sub new ($class) { bless { waited => waited_ns(), cpu => cpu_ns(), wall => wall_ns() }, $class }

sub stop ($self, $part) {
    my $wall   = wall_ns() - $self->{wall};
    my $cpu    = cpu_ns() - $self->{cpu};
    my $waited = waited_ns() - $self->{waited};
    add($part, wall_ns => $wall, cpu_ns => $cpu, running_ns => $cpu + $waited);
    $figures{waited_ns} += $waited;
}

sub write_truth () {
    my $thread = readlink('/proc/thread-self') =~ s|.*/||r;
    open my $file, '>', "$ENV{DATA_DIR}/truth.$thread.json" or die "truth: $!";
    say $file '{', join(', ', map { sprintf '"%s": %d', $_, $figures{$_} } sort keys %figures), '}';
}

1;
