//go:build periodic

// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it. Those go by the clock of the mode.

package behaviours

import (
	"os"
	"time"

	"workloads/truth"
)

func init() { Run = workload }

const laps, cycles = 16, 30

var period = time.Duration(truth.Setting("SAMPLING_PERIOD_NS", 0))

var mode = os.Getenv("STACKPROOF_MODE")
var began = time.Now()

func now() time.Duration {
	if mode == "cpu" || mode == "task" {
		return truth.ThreadCPU()
	}
	return time.Since(began)
}

// Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
func onWall(at time.Duration) time.Time {
	left := at - now()
	return time.Now().Add(left)
}

//go:noinline
func until(end time.Time) {
	for time.Now().Before(end) {
		for i := 0; i < 10_000; i++ {
		}
	}
}

//go:noinline
func a(start time.Time, cycle time.Duration) { until(start.Add(cycle / 3)) }

//go:noinline
func b(start time.Time, cycle time.Duration) { until(start.Add(cycle)) }

//go:noinline
func lap(frames int, first time.Duration) {
	if frames > 1 {
		lap(frames-1, first)
		return
	}
	until(onWall(first))
	for at := first; at < first+cycles*period; at += period {
		start := onWall(at)
		a(start, period)
		b(start, period)
	}
}

//go:noinline
func control() {
	cycle, length := period*1618/1000, truth.RoundTime()
	first := time.Now()
	for start := first; start.Sub(first) < length; start = start.Add(cycle) {
		a(start, cycle)
		b(start, cycle)
	}
}

//go:noinline
func workload() {
	truth.MeasureRounds("all", control)
	origin := now()
	for n := 1; n <= laps; n++ {
		first := origin + time.Duration(n-1)*cycles*period + time.Duration(n)*7*period/laps
		truth.MeasureRound(n, "all", func() { lap(n, first) })
	}
}
