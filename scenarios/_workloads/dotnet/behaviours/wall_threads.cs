// Three threads sleep, one of them half as long as the others.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void main_nap() => pause(RoundNs());

    [MethodImpl(NoInlining)]
    static void long_nap() => pause(RoundNs());

    [MethodImpl(NoInlining)]
    static void short_nap() => pause(RoundNs() / 2);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        Thread first = StartThread("long", () => MeasureRounds("long", long_nap));
        Thread second = StartThread("short", () => MeasureRounds("short", short_nap));
        MeasureRounds("main", main_nap);
        Join(first, second);
    }
}
