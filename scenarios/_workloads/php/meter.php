<?php

declare(strict_types=1);

/** Adds the time from its construction to stop(), on each clock, to a part and to the total. */
final class Meter
{
    /** @var array<string, int> */
    public static array $figures = [];
    /** @var list<array<string, mixed>> */
    public static array $parts = [];
    public static int $round = 0;

    private int $began;
    private int $waited;
    private int $cpu;
    private int $wall;

    public function __construct()
    {
        $this->began = self::unixUs();
        [$this->waited, $this->cpu, $this->wall] = [self::waitedNs(), self::cpuNs(), self::wallNs()];
    }

    public function stop(string $part): void
    {
        $wall = self::wallNs() - $this->wall;
        $cpu = self::cpuNs() - $this->cpu;
        $waited = self::waitedNs() - $this->waited;
        self::add($part, ['wall_ns' => $wall, 'cpu_ns' => $cpu, 'running_ns' => $cpu + $waited], $this->began);
        self::note('waited_ns', $waited);
    }

    public static function dataDir(): string
    {
        return getenv('DATA_DIR') ?: '.';
    }

    public static function runNs(): int
    {
        return (int) (getenv('EXECUTION_TIME_SEC') ?: 6) * 10 ** 9;
    }

    public static function wallNs(): int
    {
        return hrtime(true);
    }

    /** The CPU time of the process: PHP has no clock for one thread. */
    public static function cpuNs(): int
    {
        $usage = getrusage();
        return ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']) * 10 ** 9
            + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) * 1000;
    }

    public static function note(string $key, int $amount): void
    {
        self::$figures[$key] = (self::$figures[$key] ?? 0) + $amount;
    }

    public static function write(): void
    {
        $end = ['unix_us' => self::unixUs(), 'process_cpu_ns' => self::cpuNs()];
        $text = json_encode([...self::$figures, 'parts' => self::$parts, 'end' => $end]);
        file_put_contents(self::dataDir() . '/truth.' . getmypid() . '.json', "$text\n");
    }

    public static function count(string $part, int $objects, int $size): void
    {
        self::add($part, ['objects' => $objects, 'bytes' => $objects * $size]);
    }

    /**
     * Adds each amount to the part and to the total, and notes the round and the thread.
     *
     * @param array<string, int> $amounts
     */
    private static function add(string $part, array $amounts, ?int $began = null): void
    {
        foreach ($amounts as $clock => $amount) {
            self::note("{$part}_$clock", $amount);
            self::note("total_$clock", $amount);
        }
        $about = ['part' => $part, 'round' => self::$round, 'thread_ids' => [getmypid()], 'from_unix_us' => $began];
        self::$parts[] = $about + $amounts;
    }

    private static function unixUs(): int
    {
        return (int) (microtime(true) * 1e6);
    }

    /** How long this thread has been ready to run, and had no core. See ../has-waits. */
    private static function waitedNs(): int
    {
        // PHP remembers where a link led, which after a fork is the parent.
        $path = '/proc/' . getmypid() . '/schedstat';
        return file_exists($path) ? (int) explode(' ', file_get_contents($path))[1] : 0;
    }
}
