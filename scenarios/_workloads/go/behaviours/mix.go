//go:build overhead || interference || soak || signals || children || exit_paths || short_threads || start_stop || attach || language

// A fixed amount of small calls, plain loops, allocations and threads, which takes about a second.

package behaviours

import (
	"sync"
	"time"

	"workloads/truth"
)

// The parts take turns, so that each meets the same machine, and a sampler that rations its samples sees them all.
const mixRounds = 8
const callTrees, loopTurns = 228_000, 37_000_000
const objectBytes, churned = 1024, 32 << 10

var sink *[objectBytes]byte
var kept [mixRounds][4 << 10]*[objectBytes]byte

//go:noinline
func fibonacci(n int64) int64 {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

//go:noinline
func calls() (total int64) {
	for tree := 0; tree < callTrees; tree++ {
		total += fibonacci(8)
	}
	return total
}

//go:noinline
func loop(count int64) int64 {
	state := int64(1)
	for turn := int64(0); turn < count; turn++ {
		state = (state*31 + turn) & 0xffffff
	}
	return state
}

//go:noinline
func churn() {
	for i := 0; i < churned; i++ {
		sink = new([objectBytes]byte)
	}
}

//go:noinline
func keep(round int) {
	for i := range kept[round] {
		kept[round][i] = new([objectBytes]byte)
	}
}

func workBeside() { truth.Add("checksum", loop(loopTurns/2)) }

//go:noinline
func contend() {
	var mutex sync.Mutex
	mutex.Lock()
	time.AfterFunc(40*time.Millisecond, mutex.Unlock)
	stop := truth.Start("wait")
	mutex.Lock()
	stop()
}

//go:noinline
func mix() {
	for round := 0; round < mixRounds; round++ {
		stop := truth.Start("calls")
		truth.Add("checksum", calls())
		stop()
		stop = truth.Start("loop")
		truth.Add("checksum", loop(loopTurns))
		stop()
		stop = truth.Start("allocate")
		churn()
		keep(round)
		stop()
	}
	stop := truth.Start("threads")
	startAll(workBeside, workBeside)()
	stop()
	contend()
	truth.Count("churned", mixRounds*churned, objectBytes)
	truth.Count("kept", mixRounds*len(kept[0]), objectBytes)
}
