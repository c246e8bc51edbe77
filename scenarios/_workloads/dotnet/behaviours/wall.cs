// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void a() => spin(RoundNs() / 3);

    [MethodImpl(NoInlining)]
    static void b() => pause(2 * RoundNs() / 3);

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
