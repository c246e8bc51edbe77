<?php
// A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.

declare(strict_types=1);

const SMALL = 1024;
const LARGE = 64 * SMALL;
const BATCH = 128 * LARGE;
// A string's head, and the NUL after its text, rounded up.
const HEADER_BYTES = 32;

function allocate(int $size, int $total): void
{
    for ($bytes = 0; $bytes < $total; $bytes += $size) {
        str_repeat('x', $size - HEADER_BYTES);
    }
}

function small(): void
{
    allocate(SMALL, BATCH);
}

function mixed(): void
{
    foreach ([SMALL, LARGE] as $size) {
        allocate($size, BATCH / 2);
    }
}

function large(): void
{
    allocate(LARGE, 2 * BATCH);
}

function workload(): void
{
    $batches = 1 + intdiv(15 * roundNs(), 10 ** 9);
    foreach (['small', 'mixed', 'large'] as $function) {
        for ($i = 0; $i < $batches; $i++) {
            $function();
            pause(10_000_000);
        }
    }
    $total = $batches * BATCH;
    Meter::count('small', $total / SMALL, SMALL);
    Meter::count('mixed', $total / 2 / SMALL, SMALL);
    Meter::count('mixed', $total / 2 / LARGE, LARGE);
    Meter::count('large', 2 * $total / LARGE, LARGE);
}
