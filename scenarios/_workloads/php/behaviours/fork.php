<?php
// A process computes for a third of the time, then waits for a forked child that does the rest.
//
// The parent goes first, so that a child which kept its samples would count them again.

declare(strict_types=1);

function in_parent(): void
{
    spin(intdiv(roundNs(), 3));
}

function in_child(): void
{
    spin(intdiv(2 * roundNs(), 3));
}

function workload(): void
{
    measureRounds('parent', 'in_parent');
    if ($child = pcntl_fork()) {
        if ($child < 0 || pcntl_waitpid($child, $status) < 0 || $status !== 0) {
            throw new RuntimeException('the child failed');
        }
        return;
    }
    Meter::$figures = Meter::$parts = [];
    measureRounds('child', 'in_child');
}
