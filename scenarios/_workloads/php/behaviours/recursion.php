<?php
// ping() and pong() call each other 20 frames deep and return at once, over and over.

declare(strict_types=1);

function ping(int $frames): void
{
    if ($frames > 1) {
        pong($frames - 1);
    }
}

function pong(int $frames): void
{
    if ($frames > 1) {
        ping($frames - 1);
    }
}

function a(): void
{
    $end = Truth::cpuNs() + RUN_NS;
    while (Truth::cpuNs() < $end) {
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
