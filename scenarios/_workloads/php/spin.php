<?php

declare(strict_types=1);

function spin(int $cpuNs): void
{
    $end = Meter::cpuNs() + $cpuNs;
    while (Meter::cpuNs() < $end) {
        for ($i = 0; $i < 100_000; $i++) {
        }
    }
}
