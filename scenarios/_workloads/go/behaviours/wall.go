//go:build wall

// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

var part = runTime / rounds / 3

//go:noinline
func a() { spin(part) }

//go:noinline
func b() { pause(2 * part) }

//go:noinline
func workload() {
	for round := 0; round < rounds; round++ {
		stop := truth.Start("a")
		a()
		stop()
		stop = truth.Start("b")
		b()
		stop()
	}
}
