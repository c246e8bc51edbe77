//go:build names

// For the behaviour `names`: the same name, at the same line, as in its twin.

package behaviours

import (
	"time"
)

type second struct{}

//go:noinline
func (second) twin(cpu time.Duration) { spin(cpu) }
