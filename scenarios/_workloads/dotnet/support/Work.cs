/// <summary>What the behaviours' workloads are made of. NoInlining also rules out tail calls.</summary>
static class Work
{
    public const long Turns = 1_000_000;
    // Of an array, on a 64-bit machine.
    public const int HeaderBytes = 24;
    public static readonly long RunNs = Setting("EXECUTION_TIME_SEC") * 1_000_000_000;

    // These keep the compiler from removing the work.
    public static long state = 1;
    public static volatile object sink;

    public static long Setting(string name) =>
        Environment.GetEnvironmentVariable(name) is { Length: > 0 } text ? long.Parse(text) : 0;

    [MethodImpl(NoInlining)]
    public static void spin(long cpuNs)
    {
        long end = Meter.CpuNs() + cpuNs;
        long own = state;
        while (Meter.CpuNs() < end)
        {
            for (long i = 0; i < Turns; i++) own = own * 31 + i;
        }
        state = own;
    }

    [MethodImpl(NoInlining)]
    public static void pause(long wallNs) => Thread.Sleep((int)(wallNs / 1_000_000));

    public static Thread StartThread(string name, ThreadStart body)
    {
        var thread = new Thread(body) { Name = name };
        thread.Start();
        return thread;
    }

    public static void Join(params Thread[] threads)
    {
        foreach (Thread thread in threads) thread.Join();
    }

    /// <summary>Returns a lock that another thread holds, for so long from now.</summary>
    public static object HeldFor(long wallNs)
    {
        object gate = new();
        bool isHeld = false;
        StartThread("holder", () =>
        {
            lock (gate)
            {
                Volatile.Write(ref isHeld, true);
                pause(wallNs);
            }
        });
        while (!Volatile.Read(ref isHeld)) Thread.Yield();
        return gate;
    }
}
