# Of each of the sampler's periods, the first third is spent in a() and the rest in b().
use v5.36;

use constant PERIOD_NS => $ENV{SAMPLING_PERIOD_NS};

# A keyword, so it is called with an ampersand.
sub until ($end) { 1 while Meter::wall_ns() < $end }

sub a ($start) { &until($start + PERIOD_NS / 3) }
sub b ($start) { &until($start + PERIOD_NS) }

sub workload () {
    my $meter = Meter->new;
    my $first = Meter::wall_ns();
    for (my $start = $first; $start < $first + RUN_NS; $start += PERIOD_NS) {
        a($start);
        b($start);
    }
    $meter->stop('all');
}

1;
