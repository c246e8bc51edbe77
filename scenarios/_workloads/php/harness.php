<?php
// Runs a behaviour's workload() between the start() and stop() of an adapter's hook.php.

declare(strict_types=1);

require __DIR__ . '/work.php';
require $argv[1];

$hook = getenv('STACKPROOF_ADAPTER') . '/hook.php';
$hasHook = file_exists($hook);
if ($hasHook) {
    require $hook;
    start(getenv('STACKPROOF_MODE'));
}
// A forked child returns through here as well, and so stops its profiler and writes its truth.
getenv('STACKPROOF_REPEAT') ? inRounds('workload') : workload();
if ($hasHook) {
    stop();
}
Meter::write();
