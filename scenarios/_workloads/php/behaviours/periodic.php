<?php
// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it. Those go by the clock of the mode.

declare(strict_types=1);

const LAPS = 16;
const CYCLES = 30;
define('PERIOD_NS', (int) getenv('SAMPLING_PERIOD_NS'));
define('ON_CPU', getenv('STACKPROOF_MODE') === 'cpu');

function now(): int
{
    return ON_CPU ? Meter::cpuNs() : hrtime(true);
}

// Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
function onWall(int $at): int
{
    return $at - now() + hrtime(true);
}

function until(int $end): void
{
    while (hrtime(true) < $end);
}

function a(int $start, int $cycle): void
{
    until($start + intdiv($cycle, 3));
}

function b(int $start, int $cycle): void
{
    until($start + $cycle);
}

function lap(int $frames, int $first): void
{
    if ($frames > 1) {
        lap($frames - 1, $first);
        return;
    }
    until(onWall($first));
    for ($at = $first; $at < $first + CYCLES * PERIOD_NS; $at += PERIOD_NS) {
        $start = onWall($at);
        a($start, PERIOD_NS);
        b($start, PERIOD_NS);
    }
}

function control(): void
{
    $cycle = intdiv(PERIOD_NS * 1618, 1000);
    $length = roundNs();
    $first = hrtime(true);
    for ($start = $first; $start < $first + $length; $start += $cycle) {
        a($start, $cycle);
        b($start, $cycle);
    }
}

function workload(): void
{
    measureRounds('all', 'control');
    $origin = now();
    for ($n = 1; $n <= LAPS; $n++) {
        $first = $origin + ($n - 1) * CYCLES * PERIOD_NS + intdiv($n * 7 * PERIOD_NS, LAPS);
        measureRound($n, 'all', fn () => lap($n, $first));
    }
}
