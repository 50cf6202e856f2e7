package sim

import (
	"math"
	"time"
)

// Pace is a preset's own speed in ticks per second. It rises from Start to Top as the run goes on.
type Pace struct {
	Start float64 `json:"start" toml:"start"`
	Top   float64 `json:"top" toml:"top"`
}

const (
	// MinSpeed is the slowest that a run goes, in ticks per second.
	MinSpeed = 0.5
	// rampSeconds is how long a preset's pace takes to rise from Start to Top.
	rampSeconds = 12
)

// FramePeriod is the time between the frames of a running model.
const FramePeriod = time.Second / 15

// FlatOut is the speed of a run that is not paced.
var FlatOut = math.Inf(1)

// At returns the speed at a tick. Rising in step with the ticks, it rises exponentially in time.
func (p Pace) At(tick int64) float64 {
	start := max(p.Start, MinSpeed)
	top := max(p.Top, start)
	return min(top, start+float64(tick)*math.Log(top/start)/rampSeconds)
}
