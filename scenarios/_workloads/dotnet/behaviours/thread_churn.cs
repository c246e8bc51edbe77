// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

static class Behaviour
{
    const long LightNs = 200_000_000;

    [MethodImpl(NoInlining)]
    static void light() => spin(LightNs);

    [MethodImpl(NoInlining)]
    static void heavy() => spin(2 * LightNs);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        for (int turn = 0; turn < RunNs / (3 * LightNs); turn++)
        {
            Join(StartThread("light", () => MeasureRound(turn, "light", light)));
            Join(StartThread("heavy", () => MeasureRound(turn, "heavy", heavy)));
        }
    }
}
