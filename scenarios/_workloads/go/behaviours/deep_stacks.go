//go:build deep_stacks

// A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

package behaviours

import (
	"time"

	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func descend(frames int, cpu time.Duration) {
	if frames > 1 {
		descend(frames-1, cpu)
	} else {
		spin(cpu)
	}
}

// A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
//
//go:noinline
func beyond() { descend(truth.Setting("STACK_DEPTH", 0)+48, truth.RoundTime()/120) }

//go:noinline
func workload() {
	stop := truth.Start("shallow")
	descend(8, truth.RoundTime()/3)
	stop()
	stop = truth.Start("deep")
	descend(truth.Setting("STACK_DEPTH", 0), 2*truth.RoundTime()/3)
	stop()
	beyond()
}
