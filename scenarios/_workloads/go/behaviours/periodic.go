//go:build periodic

// Of each of the sampler's periods, the first third is spent in a() and the rest in b().

package behaviours

import (
	"time"

	"workloads/truth"
)

func init() { Run = workload }

var period = time.Duration(truth.Setting("SAMPLING_PERIOD_NS", 0))

//go:noinline
func until(end time.Time) {
	for time.Now().Before(end) {
		for i := 0; i < 10_000; i++ {
		}
	}
}

//go:noinline
func a(start time.Time) { until(start.Add(period / 3)) }

//go:noinline
func b(start time.Time) { until(start.Add(period)) }

//go:noinline
func workload() {
	defer truth.Start("all")()
	first := time.Now()
	for start := first; start.Sub(first) < runTime; start = start.Add(period) {
		a(start)
		b(start)
	}
}
