# A third of the time is in early(), and the rest in code that is compiled only after that.
use v5.36;

sub early () { spin(round_ns() / 3) }

sub workload () {
    measure_rounds('early', \&early);
    require "$FindBin::Bin/behaviours/loaded_late.pl";
    measure_rounds('late', sub () { late(2 * round_ns() / 3) });
}

1;
