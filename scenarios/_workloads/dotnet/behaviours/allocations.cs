// A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.

static class Behaviour
{
    const int Small = 1024;
    const int Large = 64 * Small;
    const int Batch = 256 * Large;

    [MethodImpl(NoInlining)]
    static void allocate(int size, int total)
    {
        for (int bytes = 0; bytes < total; bytes += size) sink = new byte[size - HeaderBytes];
    }

    [MethodImpl(NoInlining)]
    static void small() => allocate(Small, Batch);

    [MethodImpl(NoInlining)]
    static void mixed()
    {
        for (int size = Small; size <= Large; size *= Large / Small) allocate(size, Batch / 2);
    }

    [MethodImpl(NoInlining)]
    static void large() => allocate(Large, 2 * Batch);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        long batches = 1 + 15 * RoundNs() / 1_000_000_000;
        for (long i = 0; i < 3 * batches; i++)
        {
            if (i < batches) small();
            else if (i < 2 * batches) mixed();
            else large();
            pause(10_000_000);
        }
        long total = batches * Batch;
        Meter.Count("small", total / Small, Small);
        Meter.Count("mixed", total / 2 / Small, Small);
        Meter.Count("mixed", total / 2 / Large, Large);
        Meter.Count("large", 2 * total / Large, Large);
    }
}
