<?php
// A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().

declare(strict_types=1);

function hot(int $first, int $second): void
{
    for ($i = 0; $i < $first; $i++); // @first
    for ($i = 0; $i < $second; $i++); // @second
}

function a(): void
{
    $end = Truth::cpuNs() + PART_NS;
    while (Truth::cpuNs() < $end) {
        hot(1_000_000, 0); // @a_hot
    }
}

function b(): void
{
    $end = Truth::cpuNs() + 2 * PART_NS;
    while (Truth::cpuNs() < $end) {
        hot(0, 1_000_000); // @b_hot
    }
}

function workload(): void
{
    for ($round = 0; $round < ROUNDS; $round++) {
        $meter = new Meter();
        a(); // @workload_a
        $meter->stop('a');
        $meter = new Meter();
        b(); // @workload_b
        $meter->stop('b');
    }
}
