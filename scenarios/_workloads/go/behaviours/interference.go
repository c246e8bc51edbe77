//go:build interference

// The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may disturb.

package behaviours

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"workloads/truth"
)

const blockRounds, blockTime, timerSeconds = 20, 10 * time.Millisecond, 1000

var entries = countEntries()
var received = make(chan os.Signal, 10)

// Before the hook starts the profiler.
func init() {
	Run = workload
	signal.Notify(received, syscall.SIGUSR1, syscall.SIGALRM)
	swapTimer(timerSeconds)
}

// Gives the seconds that were left.
func swapTimer(seconds int64) int64 {
	next, last := [2]syscall.Timeval{1: {Sec: seconds}}, [2]syscall.Timeval{}
	syscall.Syscall(syscall.SYS_SETITIMER, 0, uintptr(unsafe.Pointer(&next)), uintptr(unsafe.Pointer(&last)))
	return last[1].Sec
}

// Negative if the listing failed.
func countEntries() int {
	list, err := os.ReadDir("/usr/bin")
	if err != nil {
		return -1
	}
	return len(list)
}

func note(fact string, happened bool) {
	truth.Add(fact, map[bool]int64{true: 1}[happened])
	// Or the runtime may itself send a signal, to preempt a goroutine that has run for long.
	runtime.Gosched()
}

func isReadCut() bool {
	var ends [2]int
	truth.Check(syscall.Pipe2(ends[:], syscall.O_CLOEXEC))
	join := startAll(func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		spin(blockTime)
		syscall.Write(ends[1], []byte("x"))
	})
	count, _ := syscall.Read(ends[0], make([]byte, 1))
	join()
	syscall.Close(ends[0])
	syscall.Close(ends[1])
	return count != 1
}

// Through package syscall, since os and time try again after EINTR.
func block() {
	nothing, err := syscall.EpollCreate1(syscall.EPOLL_CLOEXEC)
	truth.Check(err)
	length := syscall.NsecToTimespec(int64(blockTime))
	events := make([]syscall.EpollEvent, 1)
	runtime.GC() // None must be under way, as it would signal this thread.
	for round := 0; round < blockRounds; round++ {
		note("rounds", true)
		note("cut_sleeps", syscall.Nanosleep(&length, nil) != nil)
		_, err = syscall.EpollWait(nothing, events, int(blockTime/time.Millisecond))
		note("cut_waits", err != nil)
		note("cut_reads", isReadCut())
		note("bad_listings", countEntries() != entries)
	}
}

func isChildBad() bool {
	child := exec.Command(os.Getenv("STACKPROOF_WORKLOADS") + "/child")
	output, _ := child.Output()
	return string(output) != "counted\n" || child.ProcessState.ExitCode() != 7
}

func areSignalsWrong() bool {
	syscall.Kill(os.Getpid(), syscall.SIGUSR1)
	syscall.Kill(os.Getpid(), syscall.SIGALRM)
	// Counted in pauses, since time may pass with no core for the handler.
	for left := 2000; len(received) < 2 && left > 0; left-- {
		pause(time.Millisecond)
	}
	return len(received) != 2
}

//go:noinline
func workload() {
	if os.Getenv("STACKPROOF_BRIEF") != "" {
		spin(100 * time.Millisecond)
	} else {
		mix()
		stop := truth.Start("blocked")
		block()
		note("bad_children", isChildBad())
		stop()
		note("wrong_signals", areSignalsWrong())
		note("lost_timers", swapTimer(0) < timerSeconds/2)
	}
	fmt.Println("the workload has ended")
}
