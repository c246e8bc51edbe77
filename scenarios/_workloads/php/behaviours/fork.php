<?php
// A process computes for a third of the time, then waits for a forked child that does the rest.
//
// The parent goes first, so that a child which kept its samples would count them again.

declare(strict_types=1);

function in_parent(): void
{
    spin(2 * PART_NS);
}

function in_child(): void
{
    spin(4 * PART_NS);
}

function workload(): void
{
    $meter = new Meter();
    in_parent();
    $meter->stop('parent');
    if ($child = pcntl_fork()) {
        if ($child < 0 || pcntl_waitpid($child, $status) < 0 || $status !== 0) {
            throw new RuntimeException('the child failed');
        }
        return;
    }
    Meter::$figures = [];
    $meter = new Meter();
    in_child();
    $meter->stop('child');
}
