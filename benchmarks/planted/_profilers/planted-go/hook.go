// Takes PLANTED percent of a core, in a process of its own. A goroutine would take the program's
// only processor by turns, which costs the working thread more than was planted.
package main

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"workloads/stackproof/truth"
)

var burner = exec.Command("/proc/self/exe", "burn")

func processCPU() time.Duration {
	var usage syscall.Rusage
	truth.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func init() {
	if len(os.Args) == 1 {
		return
	}
	percent := time.Duration(truth.Setting("PLANTED", 0))
	for began, cpu := time.Now(), processCPU(); percent > 0; time.Sleep(20 * time.Millisecond) {
		for processCPU()-cpu < time.Since(began)*percent/100 {
		}
	}
	os.Exit(0)
}

func start(string) { truth.Check(burner.Start()) }

func stop() { truth.Check(burner.Process.Kill()) }
