// Called on the main thread, around the workload. Assemblies beside this file are referenced.
static class Hook
{
    public static void Start(string mode) => throw new System.Exception("hook.cs: start the profiler here");

    public static void Stop() => throw new System.Exception("hook.cs: stop it, and write $DATA_DIR/profile.*");
}
