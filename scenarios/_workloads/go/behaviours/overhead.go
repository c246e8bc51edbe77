//go:build overhead

// Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.

package behaviours

import (
	"os"
	"time"

	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func workload() {
	if gate := os.Getenv("STACKPROOF_GATE"); gate != "" {
		truth.Check(os.WriteFile(gate, nil, 0o644))
		for err := error(nil); err == nil; _, err = os.Stat(gate) {
			pause(5 * time.Millisecond)
		}
	}
	truth.Add("from_unix_ms", time.Now().UnixNano()/1e6)
	if idle := truth.Setting("IDLE_SEC", 0); idle > 0 {
		pause(time.Duration(idle) * time.Second)
	} else {
		mix()
	}
	truth.Add("to_unix_ms", time.Now().UnixNano()/1e6)
}
