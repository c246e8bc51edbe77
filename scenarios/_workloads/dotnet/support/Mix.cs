/// <summary>A fixed amount of small calls, plain loops, allocations and threads, which takes about a second.</summary>
static class Mix
{
    // The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
    const int MixRounds = 8;
    const int CallTrees = 196_000;
    const long LoopTurns = 24_000_000;
    const int ObjectBytes = 1024;
    const int Churned = 32 * 1024;
    const int Kept = 4 * 1024;
    static readonly object[,] kept = new object[MixRounds, Kept];

    [MethodImpl(NoInlining)]
    static long fibonacci(int n) => n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);

    [MethodImpl(NoInlining)]
    public static long calls()
    {
        long total = 0;
        for (int tree = 0; tree < CallTrees; tree++) total += fibonacci(8);
        return total;
    }

    [MethodImpl(NoInlining)]
    public static long loop(long turns)
    {
        long own = 1;
        for (long turn = 0; turn < turns; turn++) own = (own * 31 + turn) & 0xffffff;
        return own;
    }

    [MethodImpl(NoInlining)]
    static void churn()
    {
        for (int i = 0; i < Churned; i++) sink = new byte[ObjectBytes - HeaderBytes];
    }

    [MethodImpl(NoInlining)]
    static void keep(int round)
    {
        for (int i = 0; i < Kept; i++) kept[round, i] = new byte[ObjectBytes - HeaderBytes];
    }

    static void WorkBeside() => Meter.Note("checksum", loop(LoopTurns / 2));

    [MethodImpl(NoInlining)]
    static void contend()
    {
        object gate = HeldFor(40_000_000);
        var meter = new Meter();
        lock (gate) meter.Stop("wait");
    }

    [MethodImpl(NoInlining)]
    public static void mix()
    {
        Meter meter;
        for (int round = 0; round < MixRounds; round++)
        {
            meter = new Meter();
            Meter.Note("checksum", calls());
            meter.Stop("calls");
            meter = new Meter();
            Meter.Note("checksum", loop(LoopTurns));
            meter.Stop("loop");
            meter = new Meter();
            churn();
            keep(round);
            meter.Stop("allocate");
        }
        meter = new Meter();
        Join(StartThread("first", WorkBeside), StartThread("second", WorkBeside));
        meter.Stop("threads");
        contend();
        Meter.Count("churned", MixRounds * Churned, ObjectBytes);
        Meter.Count("kept", MixRounds * Kept, ObjectBytes);
    }
}
