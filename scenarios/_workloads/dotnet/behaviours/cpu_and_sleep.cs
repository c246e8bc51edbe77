// One thread computes while another sleeps.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void compute() => spin(RunNs);

    [MethodImpl(NoInlining)]
    static void doze()
    {
        var meter = new Meter();
        pause(RunNs);
        meter.Stop("doze");
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        Thread sleeper = StartThread("sleeper", doze);
        var meter = new Meter();
        compute();
        meter.Stop("compute");
        Join(sleeper);
    }
}
