//go:build wall_threads

// Three threads sleep, one of them half as long as the others.

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func main_nap() { pause(truth.RoundTime()) }

//go:noinline
func long_nap() { pause(truth.RoundTime()) }

//go:noinline
func short_nap() { pause(truth.RoundTime() / 2) }

//go:noinline
func workload() {
	defer startAll(
		func() { truth.MeasureRounds("long", long_nap) },
		func() { truth.MeasureRounds("short", short_nap) },
	)()
	truth.MeasureRounds("main", main_nap)
}
