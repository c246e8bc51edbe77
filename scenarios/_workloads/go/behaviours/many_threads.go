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
func early(turn time.Duration) { live(turn) }

//go:noinline
func late(turn time.Duration) { live(turn) }

//go:noinline
func workload() {
	bodies := make([]func(), threads)
	for i := range bodies {
		turn, part, body := i, "late", late
		if i < threads/4 {
			part, body = "early", early
		}
		bodies[i] = func() { truth.MeasureRound(turn/10, part, func() { body(time.Duration(turn)) }) }
	}
	startAll(bodies...)()
}
