// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it. Those go by the clock of the mode.

static class Behaviour
{
    const int Laps = 16;
    const int Cycles = 30;
    static readonly long periodNs = Setting("SAMPLING_PERIOD_NS");
    static readonly bool onCpu = Environment.GetEnvironmentVariable("STACKPROOF_MODE") == "cpu";

    static long Now() => onCpu ? Meter.CpuNs() : Meter.WallNs();

    // Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
    static long OnWall(long at) => at - Now() + Meter.WallNs();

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
        until(OnWall(first));
        for (long at = first; at < first + Cycles * periodNs; at += periodNs)
        {
            long start = OnWall(at);
            a(start, periodNs);
            b(start, periodNs);
        }
    }

    [MethodImpl(NoInlining)]
    static void control()
    {
        long cycle = periodNs * 1618 / 1000;
        long length = RoundNs();
        long first = Meter.WallNs();
        for (long start = first; start < first + length; start += cycle)
        {
            a(start, cycle);
            b(start, cycle);
        }
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        MeasureRounds("all", control);
        long origin = Now();
        for (int n = 1; n <= Laps; n++)
            MeasureRound(n, "all", () => lap(n, origin + (n - 1) * Cycles * periodNs + n * 7 * periodNs / Laps));
    }
}
