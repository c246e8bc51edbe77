# A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.
use v5.36;

use constant SMALL => 1024;
use constant LARGE => 64 * SMALL;
use constant BATCH => 128 * LARGE;

sub allocate ($size, $total) { string($size) for 1 .. $total / $size }

sub small () { allocate(SMALL, BATCH) }
sub mixed () { allocate($_, BATCH / 2) for SMALL, LARGE }
sub large () { allocate(LARGE, 2 * BATCH) }

sub workload () {
    my $batches = 1 + int(15 * round_ns() / 1e9);
    for my $function (\&small, \&mixed, \&large) {
        $function->() for 1 .. $batches;
    }
    my $total = $batches * BATCH;
    Meter::count('small', $total / SMALL, SMALL);
    Meter::count('mixed', $total / 2 / $_, $_) for SMALL, LARGE;
    Meter::count('large', 2 * $total / LARGE, LARGE);
}

1;
