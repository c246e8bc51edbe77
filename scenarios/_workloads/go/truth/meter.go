package truth

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

// How long this thread has been ready to run, and had no core. See ../../has-waits.
func waitedForCore() (waited time.Duration) {
	text, err := os.ReadFile("/proc/thread-self/schedstat")
	if os.IsNotExist(err) {
		return 0
	}
	Check(err)
	var ran int64
	_, err = fmt.Sscan(string(text), &ran, &waited)
	Check(err)
	return waited
}

// Perf's task clock of this thread, which counts from now.
func openTaskClock() int {
	const software, size, taskClock, userOnly, none = 1, 64, 1, 0b1100000, ^uintptr(0)
	event := [size / 8]uint64{0: software | size<<32, 1: taskClock, 5: userOnly}
	counter, _, errno := syscall.Syscall6(syscall.SYS_PERF_EVENT_OPEN, uintptr(unsafe.Pointer(&event)), 0, none, none, 0, 0)
	if errno != 0 {
		Check(fmt.Errorf("perf's task clock: %w", errno))
	}
	return int(counter)
}

// Adds each amount to part and to the total, and notes the round and the thread.
func addPart(part string, began time.Time, amounts map[string]int64) {
	record := map[string]interface{}{"part": part, "round": round(), "thread_ids": []int{syscall.Gettid()}}
	if !began.IsZero() {
		record["from_unix_us"] = began.UnixNano() / 1000
	}
	for clock, amount := range amounts {
		Add(part+"_"+clock, amount)
		Add("total_"+clock, amount)
		record[clock] = amount
	}
	mutex.Lock()
	defer mutex.Unlock()
	parts = append(parts, record)
}

// SpentBytes is what a workload has allocated in place of computing.
var SpentBytes int64

// Start gives a function that adds this goroutine's time until then, on each clock, to part and
// to the total.
func Start(part string) (stop func()) {
	runtime.LockOSThread()
	counter := -1
	if os.Getenv("STACKPROOF_MODE") == "task" {
		counter = openTaskClock()
	}
	bytesBefore, waited, cpu, start := SpentBytes, waitedForCore(), ThreadCPU(), time.Now()
	return func() {
		wall := time.Since(start)
		cpu, waited = ThreadCPU()-cpu, waitedForCore()-waited
		spent := map[string]int64{"wall_ns": int64(wall), "cpu_ns": int64(cpu), "running_ns": int64(cpu + waited)}
		if SpentBytes > bytesBefore {
			spent["bytes"] = SpentBytes - bytesBefore
		}
		if counter >= 0 {
			var task int64
			_, err := syscall.Read(counter, (*[8]byte)(unsafe.Pointer(&task))[:])
			Check(err)
			Check(syscall.Close(counter))
			spent["task_ns"] = task
		}
		addPart(part, start, spent)
		Add("waited_ns", int64(waited))
		runtime.UnlockOSThread()
	}
}

// Amount adds to part and to the total, on a clock of the workload's own.
func Amount(part, clock string, amount int64) {
	addPart(part, time.Time{}, map[string]int64{clock: amount})
}

// Count adds so many objects of so many bytes each to part and to the total.
func Count(part string, objects, size int) {
	addPart(part, time.Time{}, map[string]int64{"objects": int64(objects), "bytes": int64(objects * size)})
}
