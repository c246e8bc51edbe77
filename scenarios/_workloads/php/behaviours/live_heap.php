<?php
// Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.

declare(strict_types=1);

const SIZE = 2048;
const COUNT = 96 * 2 ** 20 / SIZE;
// A string's head, and the NUL after its text, rounded up.
const HEADER_BYTES = 32;

$kept = [new SplFixedArray(COUNT), new SplFixedArray(COUNT), new SplFixedArray(COUNT)];

function allocate(SplFixedArray $objects): void
{
    for ($i = 0; $i < COUNT; $i++) {
        $objects[$i] = str_repeat('x', SIZE - HEADER_BYTES);
    }
}

function keep_none(): void
{
    allocate($GLOBALS['kept'][0]);
    $GLOBALS['kept'][0]->setSize(0);
}

function keep_half(): void
{
    allocate($GLOBALS['kept'][1]);
    $GLOBALS['kept'][1]->setSize(COUNT / 2);
}

function keep_all(): void
{
    allocate($GLOBALS['kept'][2]);
}

function workload(): void
{
    keep_none();
    keep_half();
    keep_all();
    Meter::count('half', COUNT / 2, SIZE);
    Meter::count('all', COUNT, SIZE);
}
