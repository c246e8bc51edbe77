//go:build overhead

// The mix, with the times of its start and end; or with IDLE_SEC, a sleep.

package behaviours

import (
	"time"

	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func workload() {
	truth.Add("from_unix_ms", time.Now().UnixNano()/1e6)
	if idle := truth.Setting("IDLE_SEC", 0); idle > 0 {
		pause(time.Duration(idle) * time.Second)
	} else {
		mix()
	}
	truth.Add("to_unix_ms", time.Now().UnixNano()/1e6)
}
