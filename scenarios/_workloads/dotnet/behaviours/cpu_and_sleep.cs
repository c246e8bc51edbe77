// One thread computes while another sleeps.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void compute() => spin(RoundNs());

    [MethodImpl(NoInlining)]
    static void doze() => pause(RoundNs());

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        Thread sleeper = StartThread("sleeper", () => MeasureRounds("doze", doze));
        MeasureRounds("compute", compute);
        Join(sleeper);
    }
}
