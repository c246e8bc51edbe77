//go:build lines

// A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

var part = runTime / rounds / 3

//go:noinline
func hot(first, second int) {
	for i := 0; i < first; i++ { // @first
	}
	for i := 0; i < second; i++ { // @second
	}
}

//go:noinline
func a() {
	for end := truth.ThreadCPU() + part; truth.ThreadCPU() < end; {
		hot(turns, 0) // @a_hot
	}
}

//go:noinline
func b() {
	for end := truth.ThreadCPU() + 2*part; truth.ThreadCPU() < end; {
		hot(0, turns) // @b_hot
	}
}

//go:noinline
func workload() {
	for round := 0; round < rounds; round++ {
		stop := truth.Start("a")
		a() // @workload_a
		stop()
		stop = truth.Start("b")
		b() // @workload_b
		stop()
	}
}
