/// <summary>For the behaviour `names`: the same name, at the same line, as in its twin.</summary>
static class TwinOne
{
    [MethodImpl(NoInlining)]
    public static void twin(long cpuNs) => spin(cpuNs);
}
