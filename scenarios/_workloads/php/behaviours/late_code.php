<?php
// A third of the time is in early(), and the rest in code that is compiled only after that.

declare(strict_types=1);

function early(): void
{
    spin(intdiv(roundNs(), 3));
}

function workload(): void
{
    measureRounds('early', 'early');
    require __DIR__ . '/loaded_late.php';
    measureRounds('late', fn () => late(intdiv(2 * roundNs(), 3)));
}
