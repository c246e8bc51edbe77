<?php
// A third of the time is in early(), and the rest in code that is compiled only after that.

declare(strict_types=1);

function early(): void
{
    spin(2 * PART_NS);
}

function workload(): void
{
    $meter = new Meter();
    early();
    $meter->stop('early');
    require __DIR__ . '/loaded_late.php';
    $meter = new Meter();
    late(4 * PART_NS);
    $meter->stop('late');
}
