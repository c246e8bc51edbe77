# Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.
use v5.36;

use constant SIZE  => 2048;
use constant COUNT => 96 * 2**20 / SIZE;

my (@none, @half, @all);

sub allocate ($objects) { push @$objects, string(SIZE) for 1 .. COUNT }

sub keep_none () {
    allocate(\@none);
    undef @none;
}

sub keep_half () {
    allocate(\@half);
    splice @half, COUNT / 2;
}

sub keep_all () { allocate(\@all) }

sub workload () {
    keep_none();
    keep_half();
    keep_all();
    Meter::count('half', COUNT / 2, SIZE);
    Meter::count('all', COUNT, SIZE);
}

1;
