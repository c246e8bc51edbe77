# The mix, with the times of its start and end; or with IDLE_SEC, a sleep.
use v5.36;

sub workload () {
    $Meter::figures{from_unix_ms} = 1000 * Time::HiRes::time();
    $ENV{IDLE_SEC} ? pause($ENV{IDLE_SEC} * 1e9) : mix();
    $Meter::figures{to_unix_ms} = 1000 * Time::HiRes::time();
}

1;
