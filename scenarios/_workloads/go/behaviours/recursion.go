//go:build recursion

// Two chains of ten functions take turns, and each returns at once. No two depths have one function,
// and no depth always has the same, so a stack that changes while it is read cannot look whole.

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func ping_10() {}

//go:noinline
func ping_9() { ping_10() }

//go:noinline
func ping_8() { ping_9() }

//go:noinline
func ping_7() { ping_8() }

//go:noinline
func ping_6() { ping_7() }

//go:noinline
func ping_5() { ping_6() }

//go:noinline
func ping_4() { ping_5() }

//go:noinline
func ping_3() { ping_4() }

//go:noinline
func ping_2() { ping_3() }

//go:noinline
func ping_1() { ping_2() }

//go:noinline
func pong_10() {}

//go:noinline
func pong_9() { pong_10() }

//go:noinline
func pong_8() { pong_9() }

//go:noinline
func pong_7() { pong_8() }

//go:noinline
func pong_6() { pong_7() }

//go:noinline
func pong_5() { pong_6() }

//go:noinline
func pong_4() { pong_5() }

//go:noinline
func pong_3() { pong_4() }

//go:noinline
func pong_2() { pong_3() }

//go:noinline
func pong_1() { pong_2() }

//go:noinline
func a() {
	for end := truth.ThreadCPU() + truth.RoundTime(); truth.ThreadCPU() < end; {
		for i := 0; i < 200_000; i++ {
			ping_1()
			pong_1()
		}
	}
}

//go:noinline
func workload() {
	defer truth.Start("a")()
	a()
}
