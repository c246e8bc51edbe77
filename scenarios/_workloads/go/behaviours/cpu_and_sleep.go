//go:build cpu_and_sleep

// One thread computes while another sleeps.

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func compute() { spin(runTime) }

//go:noinline
func doze() {
	defer truth.Start("doze")()
	pause(runTime)
}

//go:noinline
func workload() {
	defer startAll(doze)()
	defer truth.Start("compute")()
	compute()
}
