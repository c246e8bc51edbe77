<?php
// Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().

declare(strict_types=1);

require __DIR__ . '/twin_one.php';
require __DIR__ . '/twin_two.php';

define('QUARTER_NS', intdiv(RUN_NS, 4));

function größe_测试(): void
{
    spin(QUARTER_NS);
}

function long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end(): void
{
    spin(QUARTER_NS);
}

function one(): void
{
    One\twin(QUARTER_NS);
}

function two(): void
{
    Two\twin(QUARTER_NS);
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
