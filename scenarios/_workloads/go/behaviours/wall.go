//go:build wall

// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func a() { spin(truth.RoundTime() / 3) }

//go:noinline
func b() { pause(2 * truth.RoundTime() / 3) }

//go:noinline
func workload() {
	stop := truth.Start("a")
	a()
	stop()
	stop = truth.Start("b")
	b()
	stop()
}
