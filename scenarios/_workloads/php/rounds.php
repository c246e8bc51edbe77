<?php
// Splits a run into rounds, each under a frame of its own: round_1, round_2 and so on.

declare(strict_types=1);

// Each round's thousandths of the run. Round 0 is all of a run that has no rounds.
define('THOUSANDTHS', array_map('intval', explode(' ', trim('1000 ' . getenv('STACKPROOF_ROUNDS')))));
define('ROUND_COUNT', max(count(THOUSANDTHS) - 1, 1));

function round_0(callable $body): void { $body(); }
function round_1(callable $body): void { $body(); }
function round_2(callable $body): void { $body(); }
function round_3(callable $body): void { $body(); }
function round_4(callable $body): void { $body(); }
function round_5(callable $body): void { $body(); }
function round_6(callable $body): void { $body(); }
function round_7(callable $body): void { $body(); }
function round_8(callable $body): void { $body(); }
function round_9(callable $body): void { $body(); }
function round_10(callable $body): void { $body(); }

/** How long the present round should run. */
function roundNs(): int
{
    return intdiv(RUN_NS * THOUSANDTHS[Meter::$round], 1000);
}

function inRound(int $index, callable $body): void
{
    Meter::$round = count(THOUSANDTHS) === 1 ? 0 : 1 + $index % ROUND_COUNT;
    ('round_' . Meter::$round)($body);
}

function inRounds(callable $body): void
{
    for ($index = 0; $index < ROUND_COUNT; $index++) {
        inRound($index, $body);
    }
}

/** Measures the body as a part of one round. After the last round comes the first again. */
function measureRound(int $index, string $part, callable $body): void
{
    $meter = new Meter();
    inRound($index, $body);
    $meter->stop($part);
}

function measureRounds(string $part, callable $body): void
{
    for ($index = 0; $index < ROUND_COUNT; $index++) {
        measureRound($index, $part, $body);
    }
}
