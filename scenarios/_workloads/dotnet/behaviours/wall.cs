// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void a() => spin(PartNs);

    [MethodImpl(NoInlining)]
    static void b() => pause(2 * PartNs);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        for (int round = 0; round < Rounds; round++)
        {
            var meter = new Meter();
            a();
            meter.Stop("a");
            meter = new Meter();
            b();
            meter.Stop("b");
        }
    }
}
