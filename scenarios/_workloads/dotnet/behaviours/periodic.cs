// Of each of the sampler's periods, the first third is spent in a() and the rest in b().

static class Behaviour
{
    static readonly long periodNs = Setting("SAMPLING_PERIOD_NS");

    [MethodImpl(NoInlining)]
    static void until(long end)
    {
        while (Meter.WallNs() < end)
        {
            for (long i = 0; i < 1_000; i++) state = state * 31 + i;
        }
    }

    [MethodImpl(NoInlining)]
    static void a(long start) => until(start + periodNs / 3);

    [MethodImpl(NoInlining)]
    static void b(long start) => until(start + periodNs);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var meter = new Meter();
        long first = Meter.WallNs();
        for (long start = first; start < first + RunNs; start += periodNs)
        {
            a(start);
            b(start);
        }
        meter.Stop("all");
    }
}
