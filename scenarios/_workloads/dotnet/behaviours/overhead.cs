// The mix, with the times of its start and end; or with IDLE_SEC, a sleep.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    public static void workload()
    {
        long idle = Setting("IDLE_SEC");
        Meter.Note("from_unix_ms", DateTimeOffset.UtcNow.ToUnixTimeMilliseconds());
        if (idle > 0) pause(idle * 1_000_000_000);
        else Mix.mix();
        Meter.Note("to_unix_ms", DateTimeOffset.UtcNow.ToUnixTimeMilliseconds());
    }
}
