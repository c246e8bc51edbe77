# Three threads sleep, one of them half as long as the others.
use v5.36;
use threads;

sub main_nap () { pause(RUN_NS) }

sub long_nap () {
    my $meter = Meter->new;
    pause(RUN_NS);
    $meter->stop('long');
}

sub short_nap () {
    my $meter = Meter->new;
    pause(RUN_NS / 2);
    $meter->stop('short');
}

sub workload () {
    my @threads = (start_thread('long', \&long_nap), start_thread('short', \&short_nap));
    my $meter = Meter->new;
    main_nap();
    $meter->stop('main');
    $_->join for @threads;
}

1;
