# Called around the workload.
use v5.36;

sub start ($mode) { die 'hook.pl: start the profiler here' }

sub stop () { die 'hook.pl: stop it, and write $DATA_DIR/profile.*' }

1;
