# A third of the time is in early(), and the rest in code that is compiled only after that.
use v5.36;

sub early () { spin(2 * PART_NS) }

sub workload () {
    my $meter = Meter->new;
    early();
    $meter->stop('early');
    require "$FindBin::Bin/behaviours/loaded_late.pl";
    $meter = Meter->new;
    late(4 * PART_NS);
    $meter->stop('late');
}

1;
