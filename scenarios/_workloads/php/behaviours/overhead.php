<?php
// The mix, with the times of its start and end; or with IDLE_SEC, a sleep.

declare(strict_types=1);

require __DIR__ . '/../mix.php';

function workload(): void
{
    $idle = (int) getenv('IDLE_SEC');
    Meter::note('from_unix_ms', (int) (microtime(true) * 1000));
    $idle > 0 ? pause($idle * 10 ** 9) : mix();
    Meter::note('to_unix_ms', (int) (microtime(true) * 1000));
}
