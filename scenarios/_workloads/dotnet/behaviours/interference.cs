// The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may disturb.

using System.Diagnostics;
using System.IO.Pipes;

static class Behaviour
{
    const int BlockRounds = 20;
    const int BlockMs = 10;
    const uint TimerSeconds = 1000;
    // SIGUSR1 and SIGALRM.
    static readonly int[] ownSignals = [10, 14];
    static readonly SemaphoreSlim received = new(0);
    static readonly int entries = CountEntries();
    static readonly PosixSignalRegistration[] handlers = Array.ConvertAll(ownSignals, Handle);

    // Before the hook starts the profiler.
    static Behaviour() => alarm(TimerSeconds);

    [DllImport("libc")] static extern uint alarm(uint seconds);
    [DllImport("libc")] static extern int kill(int process, int signal);
    [DllImport("libc")] static extern int poll(nint files, nuint count, int milliseconds);
    [DllImport("libc")] static extern int usleep(uint microseconds);

    static PosixSignalRegistration Handle(int signal) => PosixSignalRegistration.Create((PosixSignal)signal, context =>
    {
        context.Cancel = true;
        received.Release();
    });

    static int CountEntries() => Directory.GetFileSystemEntries("/usr/bin").Length;

    static void Note(string fact, bool happened) => Meter.Note(fact, happened ? 1 : 0);

    static void Block()
    {
        using var sending = new AnonymousPipeServerStream(PipeDirection.Out);
        using var receiving = new AnonymousPipeClientStream(PipeDirection.In, sending.ClientSafePipeHandle);
        for (int round = 0; round < BlockRounds; round++)
        {
            Note("rounds", true);
            Note("cut_sleeps", usleep(BlockMs * 1000) != 0);
            Note("cut_waits", poll(0, 0, BlockMs) != 0);
            Thread writer = StartThread("writer", () =>
            {
                spin(BlockMs * 1_000_000);
                sending.WriteByte(1);
            });
            Note("cut_reads", receiving.ReadByte() != 1);
            Join(writer);
            Note("bad_listings", CountEntries() != entries);
        }
    }

    static bool IsChildBad()
    {
        string program = Environment.GetEnvironmentVariable("STACKPROOF_WORKLOADS") + "/child";
        using var child = Process.Start(new ProcessStartInfo(program) { RedirectStandardOutput = true });
        string output = child.StandardOutput.ReadToEnd();
        child.WaitForExit();
        return output != "counted\n" || child.ExitCode != 7;
    }

    // Counted in pauses, since time may pass with no core for the handler.
    static bool Arrives()
    {
        for (int left = 2000; left > 0 && received.CurrentCount == 0; left--) Thread.Sleep(1);
        return received.Wait(0);
    }

    static bool AreSignalsWrong() =>
        !Array.TrueForAll(ownSignals, signal => kill(Environment.ProcessId, signal) == 0 && Arrives())
        || received.Wait(0);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        if (Setting("STACKPROOF_BRIEF") > 0)
        {
            spin(100_000_000);
        }
        else
        {
            Mix.mix();
            var meter = new Meter();
            Block();
            Note("bad_children", IsChildBad());
            meter.Stop("blocked");
            Note("wrong_signals", AreSignalsWrong());
            Note("lost_timers", alarm(0) < TimerSeconds / 2);
        }
        GC.KeepAlive(handlers);
        Console.WriteLine("the workload has ended");
    }
}
