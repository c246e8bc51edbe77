<?php
// behaviours/cpu.php, laid out as minified or generated code is: a() and b() are defined on one line, and
// called on one line.

declare(strict_types=1);

require __DIR__ . '/spin.php';

const ROUNDS = 4;

function a(int $ns): void { spin($ns); } function b(int $ns): void { spin(2 * $ns); }

function main(): void
{
    $partNs = intdiv(Meter::runNs(), 3 * ROUNDS);
    for ($round = 0; $round < ROUNDS; $round++) {
        $start = Meter::cpuNs();
        a($partNs); $middle = Meter::cpuNs(); b($partNs);
        Meter::note('a_cpu_ns', $middle - $start);
        Meter::note('b_cpu_ns', Meter::cpuNs() - $middle);
    }
}
