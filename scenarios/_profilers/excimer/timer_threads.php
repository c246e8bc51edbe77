<?php

declare(strict_types=1);

// Excimer 1.0.4 handles each tick on a new thread, and does not wait for those at exit: on a busy
// machine one of them then uses a destroyed mutex, and PHP crashes. The C library's timer thread stays.
function waitForTimerThreads(): void
{
    do {
        usleep(50_000);
    } while (count(glob('/proc/self/task/*')) > 2);
}
