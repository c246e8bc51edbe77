//go:build inlining

// A third of the time is in a() and two thirds in b(), but both are inlined, and burn() into them.

package behaviours

import (
	"debug/elf"
	"log"
	"regexp"

	"workloads/truth"
)

func init() { Run = workload }

func burn() {
	for i := 0; i < turns; i++ {
	}
}

func a() { burn() }

func b() { burn() }

// Go cannot be told to inline, and without it the cell would pass and prove nothing. The linker
// drops a function only if every call of it was inlined.
func init() {
	program, err := elf.Open("/proc/self/exe")
	truth.Check(err)
	defer program.Close()
	symbols, err := program.Symbols()
	truth.Check(err)
	for _, symbol := range symbols {
		if notInlined.MatchString(symbol.Name) {
			log.Fatalf("%s was not inlined", symbol.Name)
		}
	}
}

var notInlined = regexp.MustCompile(`/behaviours\.(a|b|burn)$`)

//go:noinline
func workload() {
	stop := truth.Start("a")
	for end := truth.ThreadCPU() + truth.RoundTime()/3; truth.ThreadCPU() < end; {
		a()
	}
	stop()
	stop = truth.Start("b")
	for end := truth.ThreadCPU() + 2*truth.RoundTime()/3; truth.ThreadCPU() < end; {
		b()
	}
	stop()
}
