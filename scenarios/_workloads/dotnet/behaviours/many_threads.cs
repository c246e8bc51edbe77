// A hundred threads live for the whole run, and each computes once, in its own turn.
//
// The first quarter do so in early(), and the rest in late().

static class Behaviour
{
    const int Threads = 100;

    // Each hands on to the next. By the clock, one delay of the runtime's would make them all pile up.
    static readonly SemaphoreSlim[] go = new SemaphoreSlim[Threads + 1];

    [MethodImpl(NoInlining)]
    static void live(int turn)
    {
        go[turn].Wait();
        spin(RunNs / Threads);
        go[turn + 1].Release();
        go[Threads].Wait();
        go[Threads].Release();
    }

    [MethodImpl(NoInlining)]
    static void early(int turn) => live(turn);

    [MethodImpl(NoInlining)]
    static void late(int turn) => live(turn);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        for (int i = 0; i <= Threads; i++) go[i] = new SemaphoreSlim(0);
        var threads = new Thread[Threads];
        for (int i = 0; i < Threads; i++)
        {
            int turn = i;
            string part = i < Threads / 4 ? "early" : "late";
            Action body = i < Threads / 4 ? () => early(turn) : () => late(turn);
            threads[i] = StartThread($"thread-{i}", () => MeasureRound(turn / 10, part, body));
        }
        go[0].Release();
        Join(threads);
    }
}
