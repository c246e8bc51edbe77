<?php
// One thread spends a third of its time computing in a() and two thirds asleep in b().

declare(strict_types=1);

const ROUNDS = 4;

function a(int $partNs): void
{
    $end = hrtime(true) + $partNs;
    while (hrtime(true) < $end) {
    }
}

function b(int $partNs): void
{
    usleep(intdiv(2 * $partNs, 1000));
}

function main(): void
{
    $partNs = intdiv(Meter::runNs(), 3 * ROUNDS);
    for ($round = 0; $round < ROUNDS; $round++) {
        $start = Meter::wallNs();
        a($partNs);
        $middle = Meter::wallNs();
        b($partNs);
        Meter::note('a_wall_ns', $middle - $start);
        Meter::note('b_wall_ns', Meter::wallNs() - $middle);
    }
}
