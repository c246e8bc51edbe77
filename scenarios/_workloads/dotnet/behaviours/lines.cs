// A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void hot(long first, long second)
    {
        for (long i = 0; i < first; i++) state = state * 31 + i; // @first
        for (long i = 0; i < second; i++) state = state * 37 + i; // @second
    }

    [MethodImpl(NoInlining)]
    static void a()
    {
        long end = Meter.CpuNs() + PartNs;
        while (Meter.CpuNs() < end) hot(Turns, 0); // @a_hot
    }

    [MethodImpl(NoInlining)]
    static void b()
    {
        long end = Meter.CpuNs() + 2 * PartNs;
        while (Meter.CpuNs() < end) hot(0, Turns); // @b_hot
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        for (int round = 0; round < Rounds; round++)
        {
            var meter = new Meter();
            a(); // @workload_a
            meter.Stop("a");
            meter = new Meter();
            b(); // @workload_b
            meter.Stop("b");
        }
    }
}
