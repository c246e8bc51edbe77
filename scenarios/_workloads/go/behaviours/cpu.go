//go:build cpu

// One thread spends a third of its CPU time in a() and two thirds in b().

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func a() { spin(truth.RoundTime() / 3) }

//go:noinline
func b() { spin(2 * truth.RoundTime() / 3) }

//go:noinline
func workload() {
	stop := truth.Start("a")
	a()
	stop()
	stop = truth.Start("b")
	b()
	stop()
}
