//go:build tiny_leaf

// A third of the time is under a() and two thirds under b(), nearly all of it in leaf(), which
// needs no stack and so has no frame.

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func leaf() {
	for i := 0; i < 2000; i++ {
	}
}

//go:noinline
func a() {
	for end := truth.ThreadCPU() + truth.RoundTime()/3; truth.ThreadCPU() < end; {
		for i := 0; i < 10_000; i++ {
			leaf()
		}
	}
}

//go:noinline
func b() {
	for end := truth.ThreadCPU() + 2*truth.RoundTime()/3; truth.ThreadCPU() < end; {
		for i := 0; i < 10_000; i++ {
			leaf()
		}
	}
}

//go:noinline
func workload() {
	stop := truth.Start("a")
	a()
	stop()
	stop = truth.Start("b")
	b()
	stop()
}
