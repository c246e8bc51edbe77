<?php

declare(strict_types=1);

/** Adds the time from its construction to stop(), on each clock, to a part and to the total. */
final class Meter
{
    private int $waited;
    private int $cpu;
    private int $wall;

    public function __construct()
    {
        [$this->waited, $this->cpu, $this->wall] = [self::waitedNs(), Truth::cpuNs(), Truth::wallNs()];
    }

    public function stop(string $part): void
    {
        $wall = Truth::wallNs() - $this->wall;
        $cpu = Truth::cpuNs() - $this->cpu;
        $waited = self::waitedNs() - $this->waited;
        self::add($part, ['wall_ns' => $wall, 'cpu_ns' => $cpu, 'running_ns' => $cpu + $waited]);
        Truth::add('waited_ns', $waited);
    }

    public static function count(string $part, int $objects, int $size): void
    {
        self::add($part, ['objects' => $objects, 'bytes' => $objects * $size]);
    }

    /** @param array<string, int> $amounts */
    private static function add(string $part, array $amounts): void
    {
        foreach ($amounts as $clock => $amount) {
            Truth::add("{$part}_$clock", $amount);
            Truth::add("total_$clock", $amount);
        }
    }

    /** How long this thread has been ready to run, and had no core. */
    private static function waitedNs(): int
    {
        // PHP remembers where a link led, which after a fork is the parent.
        return (int) explode(' ', file_get_contents('/proc/' . getmypid() . '/schedstat'))[1];
    }
}
