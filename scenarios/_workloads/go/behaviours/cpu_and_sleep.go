//go:build cpu_and_sleep

// One thread computes while another sleeps.

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func compute() { spin(truth.RoundTime()) }

//go:noinline
func doze() { pause(truth.RoundTime()) }

//go:noinline
func workload() {
	defer startAll(func() { truth.MeasureRounds("doze", doze) })()
	truth.MeasureRounds("compute", compute)
}
