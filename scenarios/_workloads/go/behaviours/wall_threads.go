//go:build wall_threads

// Three threads sleep, one of them half as long as the others.

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func main_nap() { pause(runTime) }

//go:noinline
func long_nap() {
	defer truth.Start("long")()
	pause(runTime)
}

//go:noinline
func short_nap() {
	defer truth.Start("short")()
	pause(runTime / 2)
}

//go:noinline
func workload() {
	defer startAll(long_nap, short_nap)()
	defer truth.Start("main")()
	main_nap()
}
