<?php
// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

declare(strict_types=1);

function a(): void
{
    spin(PART_NS);
}

function b(): void
{
    pause(2 * PART_NS);
}

function workload(): void
{
    for ($round = 0; $round < ROUNDS; $round++) {
        $meter = new Meter();
        a();
        $meter->stop('a');
        $meter = new Meter();
        b();
        $meter->stop('b');
    }
}
