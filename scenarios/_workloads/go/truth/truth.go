// Package truth gives Go workloads figures that the kernel measured, with no profiler involved.
package truth

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

const clockThreadCPUTime = 3 // CLOCK_THREAD_CPUTIME_ID

var (
	mutex   sync.Mutex
	figures = map[string]int64{}
	parts   = []map[string]interface{}{}
)

// Check ends the workload on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Setting is the whole number in an environment variable.
func Setting(name string, otherwise int) int {
	text := os.Getenv(name)
	if text == "" {
		return otherwise
	}
	number, err := strconv.Atoi(text)
	Check(err)
	return number
}

// RunTime is how long the workload should run.
func RunTime() time.Duration {
	return time.Duration(Setting("EXECUTION_TIME_SEC", 6)) * time.Second
}

// DataPath is where a file of this name belongs.
func DataPath(name string) string { return filepath.Join(os.Getenv("DATA_DIR"), name) }

// ThreadCPU is the calling thread's CPU time. The goroutine must be locked to its thread.
func ThreadCPU() time.Duration {
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clockThreadCPUTime, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

func processCPU() int64 {
	var usage syscall.Rusage
	Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// Add adds to a figure, from any goroutine.
func Add(key string, amount int64) {
	mutex.Lock()
	defer mutex.Unlock()
	figures[key] += amount
}

// Measure runs work, then writes truth.json with its cpu_ns and wall_ns and all that was added.
func Measure(work func()) {
	cpuAtStart, start := processCPU(), time.Now()
	work()
	Add("cpu_ns", processCPU()-cpuAtStart)
	Add("wall_ns", int64(time.Since(start)))
	Write()
}

// Write writes truth.json, with all that was added so far.
func Write() {
	all := map[string]interface{}{
		"parts": parts,
		"end":   map[string]int64{"unix_us": time.Now().UnixNano() / 1000, "process_cpu_ns": processCPU()},
	}
	for key, figure := range figures {
		all[key] = figure
	}
	text, err := json.Marshal(all)
	Check(err)
	Check(os.WriteFile(DataPath("truth.json"), append(text, '\n'), 0o644))
}
