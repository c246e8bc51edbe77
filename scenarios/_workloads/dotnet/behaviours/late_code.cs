// A third of the time is in early(), and the rest in code that is compiled only after that.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void early() => spin(RoundNs() / 3);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        MeasureRounds("early", early);
        MeasureRounds("late", () => LoadedLate.late(2 * RoundNs() / 3));
    }
}

/// <summary>A method is compiled when it is first called.</summary>
static class LoadedLate
{
    [MethodImpl(NoInlining)]
    static void late_spin(long cpuNs)
    {
        long end = Meter.CpuNs() + cpuNs;
        while (Meter.CpuNs() < end)
        {
            for (long i = 0; i < Turns; i++) state = state * 31 + i;
        }
    }

    [MethodImpl(NoInlining)]
    public static void late(long cpuNs) => late_spin(cpuNs);
}
