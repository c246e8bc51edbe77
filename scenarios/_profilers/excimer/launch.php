<?php
// Runs a workload's main() under Excimer, and writes its collapsed stacks into DATA_DIR unedited.

declare(strict_types=1);

const PERIOD_NS = 10_000_000;

[, $workload, $clock] = $argv;
require __DIR__ . '/timer_threads.php';
require __DIR__ . '/../../_workloads/php/truth.php';
require __DIR__ . "/../../_workloads/php/$workload.php";

$profiler = new ExcimerProfiler();
$profiler->setEventType(['cpu' => EXCIMER_CPU, 'wall' => EXCIMER_REAL][$clock]);
$profiler->setPeriod(PERIOD_NS / 1e9);

$profiler->start();
[$cpuAtStart, $wallAtStart] = [Truth::cpuNs(), Truth::wallNs()];
main();
Truth::add('cpu_ns', Truth::cpuNs() - $cpuAtStart);
Truth::add('wall_ns', Truth::wallNs() - $wallAtStart);
$profiler->stop();

// Collapsed stacks count periods and have no unit, so the OS's total is given in periods too.
Truth::add("{$clock}_periods", intdiv(Truth::$figures["{$clock}_ns"], PERIOD_NS));
Truth::write();
file_put_contents(Truth::dataDir() . '/profile.collapsed', $profiler->getLog()->formatCollapsed());

waitForTimerThreads();
