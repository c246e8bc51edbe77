//go:build thread_churn

// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

package behaviours

import (
	"runtime"
	"time"

	"workloads/truth"
)

func init() { Run = workload }

const part = 200 * time.Millisecond

// A goroutine that ends while it is locked to its thread takes the thread with it.
//
//go:noinline
func light() {
	runtime.LockOSThread()
	spin(part)
}

//go:noinline
func heavy() {
	runtime.LockOSThread()
	spin(2 * part)
}

//go:noinline
func workload() {
	for turn := 0; turn < int(runTime/(3*part)); turn++ {
		startAll(func() { truth.MeasureRound(turn, "light", light) })()
		startAll(func() { truth.MeasureRound(turn, "heavy", heavy) })()
	}
}
