// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

static class Behaviour
{
    const long LightNs = 200_000_000;

    [MethodImpl(NoInlining)]
    static void light()
    {
        var meter = new Meter();
        spin(LightNs);
        meter.Stop("light");
    }

    [MethodImpl(NoInlining)]
    static void heavy()
    {
        var meter = new Meter();
        spin(2 * LightNs);
        meter.Stop("heavy");
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        for (long round = 0; round < RunNs / (3 * LightNs); round++)
        {
            Join(StartThread("light", light));
            Join(StartThread("heavy", heavy));
        }
    }
}
