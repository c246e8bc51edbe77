<?php
// Excimer. Its own formatCollapsed() has no lines, so stacks are written from each entry's trace.

declare(strict_types=1);

require __DIR__ . '/timer_threads.php';

function start(string $mode): void
{
    $profiler = $GLOBALS['profiler'] = new ExcimerProfiler();
    $profiler->setEventType($mode === 'cpu' ? EXCIMER_CPU : EXCIMER_REAL);
    $profiler->setPeriod((float) getenv('EXCIMER_PERIOD'));
    $profiler->start();
}

function stop(): void
{
    $folded = '';
    foreach ($GLOBALS['profiler']->flush() as $entry) {
        $frames = array_map(
            fn (array $frame): string => ($frame['function'] ?? 'script') . " ($frame[file]:$frame[line])",
            array_reverse($entry->getTrace()),
        );
        $folded .= implode(';', $frames) . " {$entry->getEventCount()}\n";
    }
    file_put_contents('profile.folded', $folded);
    // In `interference`, which counts its crashes, it runs until PHP exits, as it does in a server.
    // A crash would only keep any other cell from its verdict.
    if (!getenv('STACKPROOF_STARTS')) {
        $GLOBALS['profiler']->stop();
        waitForTimerThreads();
    }
}
