// Nearly all time is in hot(), in which the runtime has no place to stop.

static class Behaviour
{
    // Code without a loop or a call can be stopped only as it returns.
    [MethodImpl(NoInlining)]
    static void hot()
    {
        long x = state;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        x = ((((((((x * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) % 65521;
        state = x;
    }

    [MethodImpl(NoInlining)]
    static void cold() => state++;

    [MethodImpl(NoInlining)]
    static void a()
    {
        long end = Meter.CpuNs() + RoundNs();
        while (Meter.CpuNs() < end)
        {
            for (int i = 0; i < 100_000; i++)
            {
                hot();
                cold();
            }
        }
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var meter = new Meter();
        a();
        meter.Stop("a");
    }
}
