<?php
// Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.

declare(strict_types=1);

require __DIR__ . '/../mix.php';

function workload(): void
{
    $idle = (int) getenv('IDLE_SEC');
    $gate = getenv('STACKPROOF_GATE');
    for ($waits = $gate && touch($gate); $waits; $waits = file_exists($gate)) {
        pause(5_000_000);
        clearstatcache();
    }
    Meter::note('from_unix_ms', (int) (microtime(true) * 1000));
    $idle > 0 ? pause($idle * 10 ** 9) : mix();
    Meter::note('to_unix_ms', (int) (microtime(true) * 1000));
}
