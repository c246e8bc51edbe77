// Gives most nine rounds of work for each one that it gives to rest, for six seconds.
package main

import (
	"log"
	"os"
	"runtime/pprof"
	"time"
)

var state uint64

//go:noinline
func work(rounds int) {
	for i := 0; i < rounds*20_000_000; i++ {
		state = state*31 + 1
	}
}

//go:noinline
func most() { work(9) }

//go:noinline
func rest() { work(1) }

func main() {
	file, err := os.Create("/app/data/profile.pprof")
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	for start := time.Now(); time.Since(start) < 6*time.Second; {
		most()
		rest()
	}
}
