<?php
// behaviours/cpu.php, laid out as minified or generated code is: a() and b() are defined on one line, and
// called on one line.

declare(strict_types=1);

require __DIR__ . '/spin.php';

const ROUNDS = 4;

function a(int $ns): void { spin($ns); } function b(int $ns): void { spin(2 * $ns); }

function main(): void
{
    $partNs = intdiv(Truth::runNs(), 3 * ROUNDS);
    for ($round = 0; $round < ROUNDS; $round++) {
        $start = Truth::cpuNs();
        a($partNs); $middle = Truth::cpuNs(); b($partNs);
        Truth::add('a_cpu_ns', $middle - $start);
        Truth::add('b_cpu_ns', Truth::cpuNs() - $middle);
    }
}
