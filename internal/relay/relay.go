// Package relay carries a worker goroutine's panic to the goroutine that waits for it.
// Left where it is, the panic would end the process with the terminal raw and the runs unsaved.
package relay

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Panic holds a worker's panic, if there was one.
type Panic struct{ caught atomic.Pointer[string] }

// Guard does a worker's work, and reports whether it ended without a panic.
func (p *Panic) Guard(work func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil {
			p.caught.Store(new(fmt.Sprintf("%v\n%s", r, debug.Stack())))
		}
	}()
	work()
	return true
}

// Raise panics if a worker did. It is called once the workers have ended.
func (p *Panic) Raise() {
	if caught := p.caught.Swap(nil); caught != nil {
		panic(*caught)
	}
}
