<?php
// A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

declare(strict_types=1);

function descend(int $frames, int $cpuNs): void
{
    $frames > 1 ? descend($frames - 1, $cpuNs) : spin($cpuNs);
}

// A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
function beyond(): void
{
    descend((int) getenv('STACK_DEPTH') + 48, intdiv(roundNs(), 120));
}

function workload(): void
{
    $meter = new Meter();
    descend(8, intdiv(roundNs(), 3));
    $meter->stop('shallow');
    $meter = new Meter();
    descend((int) getenv('STACK_DEPTH'), intdiv(2 * roundNs(), 3));
    $meter->stop('deep');
    beyond();
}
