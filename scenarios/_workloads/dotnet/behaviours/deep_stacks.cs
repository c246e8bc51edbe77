// A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void descend(long frames, long cpuNs)
    {
        if (frames > 1) descend(frames - 1, cpuNs);
        else spin(cpuNs);
    }

    // A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
    [MethodImpl(NoInlining)]
    static void beyond() => descend(Setting("STACK_DEPTH") + 48, RoundNs() / 120);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var meter = new Meter();
        descend(8, RoundNs() / 3);
        meter.Stop("shallow");
        meter = new Meter();
        descend(Setting("STACK_DEPTH"), 2 * RoundNs() / 3);
        meter.Stop("deep");
        beyond();
    }
}
