// Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void a() => spin(RoundNs() / 3);

    [MethodImpl(NoInlining)]
    static void b() => spin(2 * RoundNs() / 3);

    [MethodImpl(NoInlining)]
    static void work()
    {
        var meter = new Meter();
        a();
        meter.Stop("a");
        meter = new Meter();
        b();
        meter.Stop("b");
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var threads = new Thread[Setting("WORKERS") is > 0 and var asked ? asked : Environment.ProcessorCount];
        for (int i = 0; i < threads.Length; i++) threads[i] = StartThread("worker", () => InRounds(work));
        Join(threads);
    }
}
