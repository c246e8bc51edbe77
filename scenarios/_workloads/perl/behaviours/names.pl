# Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().
use v5.36;
use utf8;
use Sub::Util qw(set_subname);

require "$FindBin::Bin/behaviours/twin_$_.pl" for qw(one two);

sub größe_测试 () { spin(round_ns() / 4) }
sub one ()       { One::twin(round_ns() / 4) }
sub two ()       { Two::twin(round_ns() / 4) }

# The parser takes no name of more than 251 letters.
my $long = set_subname('long_' . 'x' x 291 . '_end', sub () { spin(round_ns() / 4) });

sub workload () {
    my $meter = Meter->new;
    größe_测试();
    $meter->stop('unicode');
    $meter = Meter->new;
    $long->();
    $meter->stop('long');
    $meter = Meter->new;
    one();
    $meter->stop('one');
    $meter = Meter->new;
    two();
    $meter->stop('two');
}

1;
