<?php
// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

declare(strict_types=1);

function a(): void
{
    spin(intdiv(roundNs(), 3));
}

function b(): void
{
    pause(intdiv(2 * roundNs(), 3));
}

function workload(): void
{
    $meter = new Meter();
    a();
    $meter->stop('a');
    $meter = new Meter();
    b();
    $meter->stop('b');
}
