<?php
// Nearly all time is in hot(), in which the runtime has no place to stop.

declare(strict_types=1);

eval('function hot(int $x): void { ' . str_repeat('$x = $x * 31 % 65521;', 2000) . ' }');

function cold(): void
{
}

function a(): void
{
    $end = hrtime(true) + roundNs();
    while (hrtime(true) < $end) {
        for ($x = 1; $x < 500; $x++) {
            hot($x);
            cold();
        }
    }
}

function workload(): void
{
    $meter = new Meter();
    a();
    $meter->stop('a');
}
