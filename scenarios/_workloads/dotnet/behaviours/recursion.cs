// Two chains of ten functions take turns, and each returns at once. No two depths have one function,
// and no depth always has the same, so a stack that changes while it is read cannot look whole.

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void ping_10() { state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_9() { ping_10(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_8() { ping_9(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_7() { ping_8(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_6() { ping_7(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_5() { ping_6(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_4() { ping_5(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_3() { ping_4(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_2() { ping_3(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void ping_1() { ping_2(); ping_2(); ping_2(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_10() { state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_9() { pong_10(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_8() { pong_9(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_7() { pong_8(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_6() { pong_7(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_5() { pong_6(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_4() { pong_5(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_3() { pong_4(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_2() { pong_3(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void pong_1() { pong_2(); pong_2(); pong_2(); state *= state + 31; }

    [MethodImpl(NoInlining)]
    static void a()
    {
        long end = Meter.CpuNs() + RoundNs();
        while (Meter.CpuNs() < end)
        {
            for (int i = 0; i < 100_000; i++)
            {
                ping_1();
                pong_1();
            }
        }
    }

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var meter = new Meter();
        a();
        meter.Stop("a");
    }
}
