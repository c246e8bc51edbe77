// One thread waits for a lock that another holds: 40 ms in short_wait(), 80 ms in long_wait().

static class Behaviour
{
    const long ShortNs = 40_000_000;

    [MethodImpl(NoInlining)]
    static void contend(long wallNs, string part)
    {
        object gate = HeldFor(wallNs);
        var meter = new Meter();
        lock (gate) meter.Stop(part);
    }

    [MethodImpl(NoInlining)]
    static void short_wait() => contend(ShortNs, "short");

    [MethodImpl(NoInlining)]
    static void long_wait() => contend(2 * ShortNs, "long");

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        for (long left = RoundNs(); left > 0; left -= 3 * ShortNs)
        {
            short_wait();
            long_wait();
        }
    }
}
