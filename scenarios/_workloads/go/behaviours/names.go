//go:build names

// Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().

package behaviours

import (
	"workloads/truth"
)

func init() { Run = workload }

//go:noinline
func größe_测试() { spin(truth.RoundTime() / 4) }

//go:noinline
func long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end() {
	spin(truth.RoundTime() / 4)
}

//go:noinline
func one() { first{}.twin(truth.RoundTime() / 4) }

//go:noinline
func two() { second{}.twin(truth.RoundTime() / 4) }

//go:noinline
func workload() {
	stop := truth.Start("unicode")
	größe_测试()
	stop()
	stop = truth.Start("long")
	long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end()
	stop()
	stop = truth.Start("one")
	one()
	stop()
	stop = truth.Start("two")
	two()
	stop()
}
