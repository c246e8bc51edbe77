<?php
// A fixed amount of small calls, plain loops and allocations, which takes about a second.

declare(strict_types=1);

// The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
const MIX_ROUNDS = 8;
define('SLOWDOWN', (int) getenv('STACKPROOF_SLOWDOWN') ?: 1);
define('CALL_TREES', intdiv(80, SLOWDOWN));
define('LOOP_TURNS', intdiv(4_500_000, SLOWDOWN));
const OBJECT_BYTES = 1024;
// Without a string's head, and the NUL after its text, rounded up.
const LENGTH = OBJECT_BYTES - 32;
const CHURNED = 32 * 1024;
const KEPT = 4 * 1024;

function fibonacci(int $n): int
{
    return $n < 2 ? $n : fibonacci($n - 1) + fibonacci($n - 2);
}

function calls(): int
{
    $total = 0;
    for ($tree = 0; $tree < CALL_TREES; $tree++) {
        $total += fibonacci(20);
    }
    return $total;
}

function loop(int $turns): int
{
    $state = 1;
    for ($turn = 0; $turn < $turns; $turn++) {
        $state = ($state * 31 + $turn) & 0xffffff;
    }
    return $state;
}

function churn(): void
{
    for ($i = 0; $i < CHURNED; $i++) {
        str_repeat('x', LENGTH);
    }
}

function keep(): void
{
    for ($i = 0; $i < KEPT; $i++) {
        $GLOBALS['kept'][] = str_repeat('x', LENGTH);
    }
}

function mix(): void
{
    for ($round = 0; $round < MIX_ROUNDS; $round++) {
        $meter = new Meter();
        Meter::note('checksum', calls());
        $meter->stop('calls');
        $meter = new Meter();
        Meter::note('checksum', loop(LOOP_TURNS));
        $meter->stop('loop');
        $meter = new Meter();
        churn();
        keep();
        $meter->stop('allocate');
    }
    Meter::count('churned', MIX_ROUNDS * CHURNED, OBJECT_BYTES);
    Meter::count('kept', MIX_ROUNDS * KEPT, OBJECT_BYTES);
}
