# One thread computes while another sleeps.
use v5.36;
use threads;

sub compute () { spin(RUN_NS) }

sub doze () {
    my $meter = Meter->new;
    pause(RUN_NS);
    $meter->stop('doze');
}

sub workload () {
    my $sleeper = start_thread('sleeper', \&doze);
    my $meter = Meter->new;
    compute();
    $meter->stop('compute');
    $sleeper->join;
}

1;
