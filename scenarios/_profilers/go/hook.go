// Go's own runtime/pprof.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"strconv"
	"time"
)

var (
	finish func()
	files  int
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func create() *os.File {
	files++
	file, err := os.Create(fmt.Sprintf("%s/profile.%d.pprof", os.Getenv("DATA_DIR"), files))
	check(err)
	return file
}

func startCPU() {
	if hz, _ := strconv.Atoi(os.Getenv("PROFILE_HZ")); hz > 0 {
		// StartCPUProfile then complains that it cannot set its own rate, and keeps this one.
		runtime.SetCPUProfileRate(hz)
	}
	check(pprof.StartCPUProfile(create()))
}

// As a continuous profiler does it: each profile is stopped, and the next started.
func rotateCPU(length time.Duration) (finish func()) {
	ending := make(chan bool)
	go func() {
		for {
			select {
			case <-time.After(length):
				pprof.StopCPUProfile()
				startCPU()
			case <-ending:
				return
			}
		}
	}()
	return func() {
		ending <- true
		pprof.StopCPUProfile()
	}
}

func snapshot(name string) func() {
	return func() {
		runtime.GC() // The heap's profile is as of the last collection.
		check(pprof.Lookup(name).WriteTo(create(), 0))
	}
}

func start(mode string) {
	switch mode {
	case "cpu":
		startCPU()
		finish = pprof.StopCPUProfile
		if seconds, _ := strconv.Atoi(os.Getenv("PROFILE_SECS")); seconds > 0 {
			finish = rotateCPU(time.Duration(seconds) * time.Second)
		}
	case "alloc":
		finish = snapshot("allocs")
	case "heap":
		runtime.MemProfileRate = 8 << 10
		finish = snapshot("heap")
	case "lock":
		runtime.SetBlockProfileRate(1)
		finish = snapshot("block")
	}
}

func stop() { finish() }
