<?php
// What the behaviours' workloads are made of.

declare(strict_types=1);

require __DIR__ . '/meter.php';
require __DIR__ . '/rounds.php';
require __DIR__ . '/spin.php';

define('RUN_NS', Meter::runNs());

function pause(int $wallNs): void
{
    $end = hrtime(true) + $wallNs;
    while (($left = $end - hrtime(true)) > 0) {
        usleep(intdiv($left, 1000));
    }
}
