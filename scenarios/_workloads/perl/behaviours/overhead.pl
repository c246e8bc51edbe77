# Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.
use v5.36;

sub workload () {
    if (my $gate = $ENV{STACKPROOF_GATE}) {
        open(my $file, '>', $gate) or die "cannot create $gate: $!";
        close $file;
        pause(5e6) while -e $gate;
    }
    $Meter::figures{from_unix_ms} = 1000 * Time::HiRes::time();
    $ENV{IDLE_SEC} ? pause($ENV{IDLE_SEC} * 1e9) : mix();
    $Meter::figures{to_unix_ms} = 1000 * Time::HiRes::time();
}

1;
