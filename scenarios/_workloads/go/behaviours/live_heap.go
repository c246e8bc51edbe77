//go:build live_heap

// Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.

package behaviours

import (
	"runtime"

	"workloads/truth"
)

func init() { Run = workload }

const size, count = 2048, 96 << 20 / 2048

// Arrays, since a slice would itself be on the heap.
var none, half, all [count]*[size]byte

//go:noinline
func allocate(objects *[count]*[size]byte) {
	for i := range objects {
		objects[i] = new([size]byte)
	}
}

//go:noinline
func keep_none() {
	allocate(&none)
	none = [count]*[size]byte{}
}

//go:noinline
func keep_half() {
	allocate(&half)
	for i := 0; i < count; i += 2 {
		half[i] = nil
	}
}

//go:noinline
func keep_all() { allocate(&all) }

//go:noinline
func workload() {
	// Later objects take the addresses of freed ones, which a profiler must not confuse.
	for _, function := range [...]func(){keep_none, keep_half, keep_all} {
		function()
		runtime.GC()
	}
	truth.Count("half", count/2, size)
	truth.Count("all", count, size)
}
