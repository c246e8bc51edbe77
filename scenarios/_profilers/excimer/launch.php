<?php
// Runs a workload's main() under Excimer, and writes its collapsed stacks into DATA_DIR unedited.

declare(strict_types=1);

const PERIOD_NS = 10_000_000;

[, $workload, $clock] = $argv;
require __DIR__ . '/timer_threads.php';
require __DIR__ . '/../../_workloads/php/meter.php';
require __DIR__ . "/../../_workloads/php/$workload.php";

$profiler = new ExcimerProfiler();
$profiler->setEventType(['cpu' => EXCIMER_CPU, 'wall' => EXCIMER_REAL][$clock]);
$profiler->setPeriod(PERIOD_NS / 1e9);

$profiler->start();
[$cpuAtStart, $wallAtStart] = [Meter::cpuNs(), Meter::wallNs()];
main();
Meter::note('cpu_ns', Meter::cpuNs() - $cpuAtStart);
Meter::note('wall_ns', Meter::wallNs() - $wallAtStart);
$profiler->stop();

// Collapsed stacks count periods and have no unit, so the OS's total is given in periods too.
Meter::note("{$clock}_periods", intdiv(Meter::$figures["{$clock}_ns"], PERIOD_NS));
Meter::write();
file_put_contents(Meter::dataDir() . '/profile.collapsed', $profiler->getLog()->formatCollapsed());

waitForTimerThreads();
