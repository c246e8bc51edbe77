// One thread spends a third of its CPU time in a() and two thirds in b().

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void a() => spin(RoundNs() / 3);

    [MethodImpl(NoInlining)]
    static void b() => spin(2 * RoundNs() / 3);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var meter = new Meter();
        a();
        meter.Stop("a");
        meter = new Meter();
        b();
        meter.Stop("b");
    }
}
