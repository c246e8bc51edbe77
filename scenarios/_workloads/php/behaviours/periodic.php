<?php
// Of each of the sampler's periods, the first third is spent in a() and the rest in b().

declare(strict_types=1);

define('PERIOD_NS', (int) getenv('SAMPLING_PERIOD_NS'));

function until(int $end): void
{
    while (hrtime(true) < $end);
}

function a(int $start): void
{
    until($start + intdiv(PERIOD_NS, 3));
}

function b(int $start): void
{
    until($start + PERIOD_NS);
}

function workload(): void
{
    $meter = new Meter();
    $first = hrtime(true);
    for ($start = $first; $start < $first + RUN_NS; $start += PERIOD_NS) {
        a($start);
        b($start);
    }
    $meter->stop('all');
}
