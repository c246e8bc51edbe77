<?php
// The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may disturb.

declare(strict_types=1);

require __DIR__ . '/../mix.php';

const BLOCK_ROUNDS = 20;
const BLOCK_MS = 10;
const TIMER_SECONDS = 1000;
const OWN_SIGNALS = [SIGUSR1, SIGALRM];

// Before the hook starts the profiler.
define('ENTRIES', count(scandir('/usr/bin')));
$received = 0;
foreach (OWN_SIGNALS as $number) {
    pcntl_signal($number, fn (): int => $GLOBALS['received']++);
}
pcntl_alarm(TIMER_SECONDS);

function note(string $fact, bool $happened): void
{
    Meter::note($fact, (int) $happened);
}

function block(): void
{
    $nothing = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    for ($round = 0; $round < BLOCK_ROUNDS; $round++) {
        note('rounds', true);
        note('cut_sleeps', time_nanosleep(0, BLOCK_MS * 10 ** 6) !== true);
        [$readers, $none] = [[$nothing[0]], null];
        note('cut_waits', @stream_select($readers, $none, $none, 0, BLOCK_MS * 1000) !== 0);
        $pipe = popen('sleep 0.01; echo x', 'r');
        note('cut_reads', fread($pipe, 1) !== 'x');
        pclose($pipe);
        note('bad_listings', count(@scandir('/usr/bin') ?: []) !== ENTRIES);
    }
}

function isChildBad(): bool
{
    $child = proc_open([getenv('STACKPROOF_WORKLOADS') . '/child'], [1 => ['pipe', 'w']], $pipes);
    return stream_get_contents($pipes[1]) !== "counted\n" || proc_close($child) !== 7;
}

function areSignalsWrong(): bool
{
    foreach (OWN_SIGNALS as $number) {
        posix_kill(getmypid(), $number);
    }
    // Counted in pauses, since time may pass with no core for the handler.
    $pauses = 2000;
    while (pcntl_signal_dispatch() && $GLOBALS['received'] < count(OWN_SIGNALS) && $pauses-- > 0) {
        pause(10 ** 6);
    }
    return $GLOBALS['received'] !== count(OWN_SIGNALS);
}

function workload(): void
{
    if (getenv('STACKPROOF_BRIEF')) {
        spin(100_000_000);
    } else {
        mix();
        $meter = new Meter();
        block();
        note('bad_children', isChildBad());
        $meter->stop('blocked');
        note('wrong_signals', areSignalsWrong());
        note('lost_timers', pcntl_alarm(0) < TIMER_SECONDS / 2);
    }
    echo "the workload has ended\n";
}
