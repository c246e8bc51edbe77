//go:build recursion

// ping() and pong() call each other 20 frames deep and return at once, over and over.

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func ping(frames int) {
	if frames > 1 {
		pong(frames - 1)
	}
}

//go:noinline
func pong(frames int) {
	if frames > 1 {
		ping(frames - 1)
	}
}

//go:noinline
func a() {
	for end := truth.ThreadCPU() + runTime; truth.ThreadCPU() < end; {
		for i := 0; i < 200_000; i++ {
			ping(20)
		}
	}
}

//go:noinline
func workload() {
	defer truth.Start("a")()
	a()
}
