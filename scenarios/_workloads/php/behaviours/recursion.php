<?php
// ping() and pong() call each other 20 frames deep and return at once, over and over.

declare(strict_types=1);

// A loop lets the interpreter stop on the way back up too. See no_safepoints for code without.
function ping(int $frames): void
{
    for ($turn = 0; $turn < 2; $turn++) {
        $turn === 0 && $frames > 1 && pong($frames - 1);
    }
}

function pong(int $frames): void
{
    for ($turn = 0; $turn < 2; $turn++) {
        $turn === 0 && $frames > 1 && ping($frames - 1);
    }
}

function a(): void
{
    $end = hrtime(true) + RUN_NS;
    while (hrtime(true) < $end) {
        for ($i = 0; $i < 10_000; $i++) {
            ping(20);
        }
    }
}

function workload(): void
{
    $meter = new Meter();
    a();
    $meter->stop('a');
}
