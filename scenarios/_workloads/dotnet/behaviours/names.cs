// Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().

static class Behaviour
{
    [MethodImpl(NoInlining)]
    static void größe_测试() => spin(RoundNs() / 4);

    [MethodImpl(NoInlining)]
    static void long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end() => spin(RoundNs() / 4);

    [MethodImpl(NoInlining)]
    static void one() => TwinOne.twin(RoundNs() / 4);

    [MethodImpl(NoInlining)]
    static void two() => TwinTwo.twin(RoundNs() / 4);

    [MethodImpl(NoInlining)]
    public static void workload()
    {
        var meter = new Meter();
        größe_测试();
        meter.Stop("unicode");
        meter = new Meter();
        long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end();
        meter.Stop("long");
        meter = new Meter();
        one();
        meter.Stop("one");
        meter = new Meter();
        two();
        meter.Stop("two");
    }
}
