<?php
// Called around the workload.

function start(string $mode): void
{
    throw new LogicException('hook.php: start the profiler here');
}

function stop(): void
{
    throw new LogicException('hook.php: stop it, and write $DATA_DIR/profile.*');
}
