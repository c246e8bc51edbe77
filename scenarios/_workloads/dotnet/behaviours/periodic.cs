// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then round n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it.

static class Behaviour
{
    const int Laps = 16;
    const int Cycles = 30;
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
    static void a(long start, long cycle) => until(start + cycle / 3);

    [MethodImpl(NoInlining)]
    static void b(long start, long cycle) => until(start + cycle);

    [MethodImpl(NoInlining)]
    static void lap(int frames, long first)
    {
        if (frames > 1)
        {
            lap(frames - 1, first);
            return;
        }
        until(first);
        for (long start = first; start < first + Cycles * periodNs; start += periodNs)
        {
            a(start, periodNs);
            b(start, periodNs);
        }
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var meter = new Meter();
        long cycle = periodNs * 1618 / 1000;
        long first = Meter.WallNs();
        for (long start = first; start < first + RunNs; start += cycle)
        {
            a(start, cycle);
            b(start, cycle);
        }
        long origin = Meter.WallNs();
        for (int n = 1; n <= Laps; n++) lap(n, origin + (n - 1) * Cycles * periodNs + n * 7 * periodNs / Laps);
        meter.Stop("all");
    }
}
