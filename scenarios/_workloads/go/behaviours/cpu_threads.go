//go:build cpu_threads

// Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().

package behaviours

import (
	"runtime"

	"workloads/truth"
)

func init() { Run = workload }

var part = runTime / rounds / 3

//go:noinline
func a() { spin(part) }

//go:noinline
func b() { spin(2 * part) }

//go:noinline
func work() {
	for round := 0; round < rounds; round++ {
		stop := truth.Start("a")
		a()
		stop()
		stop = truth.Start("b")
		b()
		stop()
	}
}

//go:noinline
func workload() {
	count := truth.Setting("WORKERS", 0)
	if count == 0 {
		count = runtime.NumCPU()
	}
	workers := make([]func(), count)
	for i := range workers {
		workers[i] = work
	}
	startAll(workers...)()
}
