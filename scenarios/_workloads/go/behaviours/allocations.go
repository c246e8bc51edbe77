//go:build allocations

// A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.

package behaviours

import (
	"time"

	"workloads/truth"
)

func init() { Run = workload }

// Each size is a size class, so the runtime rounds none of them up.
const smallSize, largeSize, batch = 1 << 10, 64 << 10, 16 << 20

var sink []byte

//go:noinline
func allocate(size, total int) {
	for bytes := 0; bytes < total; bytes += size {
		sink = make([]byte, size)
	}
}

//go:noinline
func small() { allocate(smallSize, batch) }

//go:noinline
func mixed() {
	for _, size := range [...]int{smallSize, largeSize} {
		allocate(size, batch/2)
	}
}

//go:noinline
func large() { allocate(largeSize, 2*batch) }

//go:noinline
func workload() {
	batches := 1 + int(15*truth.RoundTime()/time.Second)
	for _, function := range [...]func(){small, mixed, large} {
		for i := 0; i < batches; i++ {
			function()
			pause(10 * time.Millisecond)
		}
	}
	total := batches * batch
	truth.Count("small", total/smallSize, smallSize)
	truth.Count("mixed", total/2/smallSize, smallSize)
	truth.Count("mixed", total/2/largeSize, largeSize)
	truth.Count("large", 2*total/largeSize, largeSize)
}
