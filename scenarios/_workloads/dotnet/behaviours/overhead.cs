// Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.

static class Behaviour
{
    // Or the runtime would compile during the work, but less of it where a profiler has started first.
    [MethodImpl(NoInlining)]
    static void warm_up()
    {
        Mix.calls();
        for (int i = 0; i < 200; i++) Mix.loop(10_000);
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        warm_up();
        long idle = Setting("IDLE_SEC");
        if (Environment.GetEnvironmentVariable("STACKPROOF_GATE") is { Length: > 0 } gate)
        {
            System.IO.File.WriteAllText(gate, "");
            while (System.IO.File.Exists(gate)) pause(5_000_000);
        }
        Meter.Note("from_unix_ms", DateTimeOffset.UtcNow.ToUnixTimeMilliseconds());
        if (idle > 0) pause(idle * 1_000_000_000);
        else Mix.mix();
        Meter.Note("to_unix_ms", DateTimeOffset.UtcNow.ToUnixTimeMilliseconds());
    }
}
