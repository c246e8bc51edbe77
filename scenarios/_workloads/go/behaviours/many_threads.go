//go:build many_threads

// A hundred threads live for the whole run, and each computes once, in its own turn.
//
// The first quarter do so in early(), and the rest in late().

package behaviours

import (
	"time"

	"workloads/truth"
)

func init() { Run = workload }

const threads = 100

//go:noinline
func live(turn time.Duration) {
	length := runTime / threads
	pause(turn * length)
	spin(length * 8 / 10)
	pause((threads - 1 - turn) * length)
}

//go:noinline
func early(turn time.Duration) {
	defer truth.Start("early")()
	live(turn)
}

//go:noinline
func late(turn time.Duration) {
	defer truth.Start("late")()
	live(turn)
}

//go:noinline
func workload() {
	bodies := make([]func(), threads)
	for i := range bodies {
		turn, body := time.Duration(i), late
		if i < threads/4 {
			body = early
		}
		bodies[i] = func() { body(turn) }
	}
	startAll(bodies...)()
}
