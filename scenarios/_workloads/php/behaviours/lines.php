<?php
// A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().

declare(strict_types=1);

function hot(int $first, int $second): void
{
    for ($i = 0; $i < $first; $i++); // @first
    for ($i = 0; $i < $second; $i++); // @second
}

// By the wall clock, whose reading is no system call: samplers on the same core favour those.
function a(): void
{
    $end = hrtime(true) + PART_NS;
    while (hrtime(true) < $end) {
        hot(1_000_000, 0); // @a_hot
    }
}

function b(): void
{
    $end = hrtime(true) + 2 * PART_NS;
    while (hrtime(true) < $end) {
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
