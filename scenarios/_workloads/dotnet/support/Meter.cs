using System.Collections.Generic;
using System.Linq;

/// <summary>Adds this thread's time, from its construction to Stop(), to a part and to the total.</summary>
sealed class Meter
{
    const int RealTime = 0;
    const int Monotonic = 1;
    const int ProcessCpuTime = 2;
    const int ThreadCpuTime = 3;
    static readonly Dictionary<string, long> figures = new();
    static readonly List<string> parts = new();

    readonly long waitedAtStart = WaitedNs();
    readonly long began = Nanos(RealTime) / 1000;
    readonly long cpuAtStart = CpuNs();
    readonly long wallAtStart = WallNs();

    public static long CpuNs() => Nanos(ThreadCpuTime);

    public static long WallNs() => Nanos(Monotonic);

    /// <summary>Compiles what measuring takes, which would otherwise count as the workload's time.</summary>
    public static void WarmUp()
    {
        new Meter().Stop("none");
        figures.Clear();
        parts.Clear();
    }

    public static void Note(string key, long amount)
    {
        lock (figures) figures[key] = figures.GetValueOrDefault(key) + amount;
    }

    public static void Count(string part, long objects, long size) =>
        Add(part, "", ("objects", objects), ("bytes", objects * size));

    public static void Write() => File.WriteAllText(
        Path.Combine(Environment.GetEnvironmentVariable("DATA_DIR") ?? ".", "truth.json"),
        "{" + string.Concat(figures.Select(figure => $"\"{figure.Key}\": {figure.Value}, "))
            + $"\"parts\": [{string.Join(", ", parts)}], "
            + $"\"end\": {{\"unix_us\": {Nanos(RealTime) / 1000}, \"process_cpu_ns\": {Nanos(ProcessCpuTime)}}}}}\n");

    public void Stop(string part)
    {
        long wall = WallNs() - wallAtStart;
        long cpu = CpuNs() - cpuAtStart;
        long waited = WaitedNs() - waitedAtStart;
        Add(part, $", \"from_unix_us\": {began}", ("wall_ns", wall), ("cpu_ns", cpu), ("running_ns", cpu + waited));
        Note("waited_ns", waited);
    }

    /// <summary>Adds each amount to the part and to the total, and notes the round and the thread.</summary>
    static void Add(string part, string json, params (string, long)[] amounts)
    {
        foreach (var (clock, amount) in amounts)
        {
            Note(part + "_" + clock, amount);
            Note("total_" + clock, amount);
            json += $", \"{clock}\": {amount}";
        }
        if (Thread.CurrentThread.Name is string name) json += $", \"thread_names\": [\"{name}\"]";
        json += $", \"thread_ids\": [{gettid()}, {Environment.CurrentManagedThreadId}]";
        lock (parts) parts.Add($"{{\"part\": \"{part}\", \"round\": {Rounds.Current}{json}}}");
    }

    /// <summary>How long this thread has been ready to run, and had no core.</summary>
    static long WaitedNs() => File.Exists(Schedstat) ? long.Parse(File.ReadAllText(Schedstat).Split(' ')[1]) : 0;

    // Not every kernel has it: see ../../has-waits.
    const string Schedstat = "/proc/thread-self/schedstat";

    static long Nanos(int clock) =>
        clock_gettime(clock, out Timespec time) == 0
            ? time.Seconds * 1_000_000_000 + time.Nanos
            : throw new IOException("clock_gettime failed");

    [DllImport("libc")]
    static extern int clock_gettime(int clock, out Timespec time);

    [DllImport("libc")]
    static extern int gettid();

    readonly record struct Timespec(long Seconds, long Nanos);
}
