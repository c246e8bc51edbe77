//go:build cpu_threads

// Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().

package behaviours

import (
	"runtime"

	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func a() { spin(truth.RoundTime() / 3) }

//go:noinline
func b() { spin(2 * truth.RoundTime() / 3) }

//go:noinline
func work() {
	stop := truth.Start("a")
	a()
	stop()
	stop = truth.Start("b")
	b()
	stop()
}

//go:noinline
func workload() {
	count := truth.Setting("WORKERS", 0)
	if count == 0 {
		count = runtime.NumCPU()
	}
	workers := make([]func(), count)
	for i := range workers {
		workers[i] = func() { truth.InRounds(work) }
	}
	startAll(workers...)()
}
