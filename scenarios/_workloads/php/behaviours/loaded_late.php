<?php
// What the behaviour `late_code` loads.

declare(strict_types=1);

function late_spin(int $cpuNs): void
{
    $end = Meter::cpuNs() + $cpuNs;
    while (Meter::cpuNs() < $end) {
        for ($i = 0; $i < 1_000_000; $i++);
    }
}

function late(int $cpuNs): void
{
    late_spin($cpuNs);
}
