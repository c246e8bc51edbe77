# One thread computes while another sleeps.
use v5.36;
use threads;

sub compute () { spin(round_ns()) }

sub doze () { pause(round_ns()) }

sub workload () {
    my $sleeper = start_thread('sleeper', \&measure_rounds, 'doze', \&doze);
    measure_rounds('compute', \&compute);
    $sleeper->join;
}

1;
