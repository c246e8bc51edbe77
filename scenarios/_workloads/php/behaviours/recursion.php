<?php
// Two chains of ten functions take turns, and each returns at once. No two depths have one function,
// and no depth always has the same, so a stack that changes while it is read cannot look whole.

declare(strict_types=1);

// A loop lets the interpreter stop on the way back up too. See no_safepoints for code without.
function ping_10(): void
{
    for ($turn = 0; $turn < 2; $turn++);
}

function ping_9(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_10();
}

function ping_8(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_9();
}

function ping_7(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_8();
}

function ping_6(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_7();
}

function ping_5(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_6();
}

function ping_4(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_5();
}

function ping_3(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_4();
}

function ping_2(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_3();
}

function ping_1(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && ping_2();
}

function pong_10(): void
{
    for ($turn = 0; $turn < 2; $turn++);
}

function pong_9(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_10();
}

function pong_8(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_9();
}

function pong_7(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_8();
}

function pong_6(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_7();
}

function pong_5(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_6();
}

function pong_4(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_5();
}

function pong_3(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_4();
}

function pong_2(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_3();
}

function pong_1(): void
{
    for ($turn = 0; $turn < 2; $turn++) $turn === 0 && pong_2();
}

function a(): void
{
    $end = hrtime(true) + roundNs();
    while (hrtime(true) < $end) {
        for ($i = 0; $i < 10_000; $i++) {
            ping_1();
            pong_1();
        }
    }
}

function workload(): void
{
    $meter = new Meter();
    a();
    $meter->stop('a');
}
