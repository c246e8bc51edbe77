// ping() and pong() call each other 20 frames deep and return at once, over and over.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void ping(int frames)
    {
        if (frames > 1) pong(frames - 1);
        state = state * 31 + frames;
    }

    [MethodImpl(NoInlining)]
    static void pong(int frames)
    {
        if (frames > 1) ping(frames - 1);
        state = state * 31 + frames;
    }

    [MethodImpl(NoInlining)]
    static void a()
    {
        long end = Meter.CpuNs() + RunNs;
        while (Meter.CpuNs() < end)
        {
            for (int i = 0; i < 100_000; i++) ping(20);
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
