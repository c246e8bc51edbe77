<?php
// Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().

declare(strict_types=1);

require __DIR__ . '/twin_one.php';
require __DIR__ . '/twin_two.php';

function größe_测试(): void
{
    spin(intdiv(roundNs(), 4));
}

function long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end(): void
{
    spin(intdiv(roundNs(), 4));
}

function one(): void
{
    One\twin(intdiv(roundNs(), 4));
}

function two(): void
{
    Two\twin(intdiv(roundNs(), 4));
}

function workload(): void
{
    $meter = new Meter();
    größe_测试();
    $meter->stop('unicode');
    $meter = new Meter();
    long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end();
    $meter->stop('long');
    $meter = new Meter();
    one();
    $meter->stop('one');
    $meter = new Meter();
    two();
    $meter->stop('two');
}
