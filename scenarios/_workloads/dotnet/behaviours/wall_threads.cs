// Three threads sleep, one of them half as long as the others.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void main_nap() => pause(RunNs);

    [MethodImpl(NoInlining)]
    static void long_nap()
    {
        var meter = new Meter();
        pause(RunNs);
        meter.Stop("long");
    }

    [MethodImpl(NoInlining)]
    static void short_nap()
    {
        var meter = new Meter();
        pause(RunNs / 2);
        meter.Stop("short");
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        Thread[] threads = [StartThread("long", long_nap), StartThread("short", short_nap)];
        var meter = new Meter();
        main_nap();
        meter.Stop("main");
        Join(threads);
    }
}
