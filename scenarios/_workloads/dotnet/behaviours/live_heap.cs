// Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.

static class Behaviour
{
    const int Size = 2048;
    const int Count = (96 << 20) / Size;
    static readonly object[][] kept = [new object[Count], new object[Count], new object[Count]];

    [MethodImpl(NoInlining)]
    static void allocate(object[] objects)
    {
        for (int i = 0; i < Count; i++) objects[i] = new byte[Size - HeaderBytes];
    }

    [MethodImpl(NoInlining)]
    static void keep_none()
    {
        allocate(kept[0]);
        Array.Clear(kept[0]);
    }

    [MethodImpl(NoInlining)]
    static void keep_half()
    {
        allocate(kept[1]);
        for (int i = 0; i < Count; i += 2) kept[1][i] = null;
    }

    [MethodImpl(NoInlining)]
    static void keep_all() => allocate(kept[2]);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        keep_none();
        keep_half();
        keep_all();
        GC.Collect();
        Meter.Count("half", Count / 2, Size);
        Meter.Count("all", Count, Size);
    }
}
