# Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().
use v5.36;
use utf8;
use Sub::Util qw(set_subname);

require "$FindBin::Bin/behaviours/twin_$_.pl" for qw(one two);

use constant QUARTER_NS => RUN_NS / 4;

sub größe_测试 () { spin(QUARTER_NS) }
sub one ()       { One::twin(QUARTER_NS) }
sub two ()       { Two::twin(QUARTER_NS) }

# The parser takes no name of more than 251 letters.
my $long = set_subname('long_' . 'x' x 291 . '_end', sub () { spin(QUARTER_NS) });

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
