//go:build harness

// Runs a behaviour's workload between the start and stop of an adapter's hook.go.
package main

import (
	"os"
	"runtime"

	"workloads/behaviours"
	"workloads/truth"
)

func main() {
	runtime.LockOSThread()
	start(os.Getenv("STACKPROOF_MODE"))
	truth.Measure(behaviours.Run)
	stop()
}
