//go:build contention

// One thread waits for a lock that another holds: 40 ms in short_wait(), 80 ms in long_wait().

package behaviours

import (
	"sync"
	"time"

	"workloads/truth"
)

func init() { Run = workload }

const part = 40 * time.Millisecond

var mutex sync.Mutex

//go:noinline
func contend(length time.Duration, name string) {
	mutex.Lock()
	time.AfterFunc(length, mutex.Unlock)
	stop := truth.Start(name)
	mutex.Lock()
	stop()
	mutex.Unlock()
}

//go:noinline
func short_wait() { contend(part, "short") }

//go:noinline
func long_wait() { contend(2*part, "long") }

//go:noinline
func workload() {
	for left := truth.RoundTime(); left > 0; left -= 3 * part {
		short_wait()
		long_wait()
	}
}
