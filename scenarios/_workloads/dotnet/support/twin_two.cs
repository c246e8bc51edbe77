/// <summary>For the behaviour `names`: the same name, at the same line, as in its twin.</summary>
static class TwinTwo
{
    [MethodImpl(NoInlining)]
    public static void twin(long cpuNs) => spin(cpuNs);
}
