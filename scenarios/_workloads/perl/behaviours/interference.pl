# The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may disturb.
use v5.36;

use constant { BLOCK_ROUNDS => 20, BLOCK_SECONDS => 0.01, TIMER_SECONDS => 1000 };

sub count_entries () {
    opendir my $folder, '/usr/bin' or return -1;
    return scalar(() = readdir $folder);
}

# Before the hook starts the profiler.
my $entries  = count_entries();
my $received = 0;
$SIG{USR1} = $SIG{ALRM} = sub (@) { $received++ };
alarm TIMER_SECONDS;

sub note ($fact, $happened) { $Meter::figures{$fact} += $happened ? 1 : 0 }

sub block () {
    for (1 .. BLOCK_ROUNDS) {
        note('rounds', 1);
        note('cut_sleeps', Time::HiRes::sleep(BLOCK_SECONDS) < 0.8 * BLOCK_SECONDS);
        note('cut_waits', scalar(select undef, undef, undef, BLOCK_SECONDS) != 0);
        open my $pipe, '-|', 'sleep 0.01; echo x' or die "sh: $!";
        note('cut_reads', !sysread $pipe, my $bytes, 2);
        close $pipe;
        note('bad_listings', count_entries() != $entries);
    }
}

sub is_child_bad () {
    open my $pipe, '-|', "$ENV{STACKPROOF_WORKLOADS}/child", 'now' or return 1;
    my $output = join '', <$pipe>;
    close $pipe;
    return $output ne "counted\n" || $? != 7 << 8;
}

sub are_signals_wrong () {
    kill $_, $$ for qw(USR1 ALRM);
    # Counted in pauses, since time may pass with no core for the handler.
    my $pauses = 2000;
    pause(1e6) while $received < 2 && $pauses--;
    return $received != 2;
}

sub workload () {
    if ($ENV{STACKPROOF_BRIEF}) {
        spin(1e8);
    } else {
        mix();
        my $meter = Meter->new;
        block();
        note('bad_children', is_child_bad());
        $meter->stop('blocked');
        note('wrong_signals', are_signals_wrong());
        note('lost_timers', alarm(0) < TIMER_SECONDS / 2);
    }
    say 'the workload has ended';
}

1;
