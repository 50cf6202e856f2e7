package hw

import (
	"fmt"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// checkControls refuses rates and learn-enables that the model cannot follow.
func checkControls(t *trace.Trace, s core.Settings) error {
	for _, name := range trace.Controls {
		c := t.Controls[name]
		if c == nil {
			continue
		}
		s.Eta = int(min(c.High, 1<<30))
		if c.Undriven != "" {
			return fmt.Errorf("%s: %s %s, and the model needs it in every step", name, c.Source(0), c.Undriven)
		} else if c.Low < 0 || name == trace.Learn && c.High > 1 || s.Validate() != nil {
			return fmt.Errorf("%s: %s runs from %d to %d, which is out of range: check its path and bits", name, c.Source(0), c.Low, c.High)
		}
	}
	return nil
}

// control returns what the dump gives a control in a tick, or else the model's own value.
func (t *replica) control(name trace.Control, tick int64, own int) int {
	if t.trace == nil || t.trace.Controls[name] == nil {
		return own
	}
	if t.controls == nil {
		t.controls = map[trace.Control]*trace.Cursor{}
	}
	if t.controls[name] == nil {
		t.controls[name] = t.trace.Controls[name].Cursor()
	}
	if c := t.controls[name]; c.Find(tick) && c.Values[0] > trace.Unknown {
		return int(c.Values[0])
	}
	return own
}

// takeControls gives a tick the dump's rates, and freezes every layer if the dump turns learning off.
func (t *replica) takeControls(tick int64, stimulus *core.Stimulus) {
	if t.trace == nil || t.trace.Controls == nil {
		return
	}
	net := t.Network()
	s := net.Settings()
	_ = net.SetRates(t.control(trace.Eta, tick, s.Eta), t.control(trace.Iota, tick, s.Iota)) // checkControls has passed them
	if t.trace.Controls[trace.Learn] != nil {
		stimulus.Frozen = t.control(trace.Learn, tick, 1) == 0
	}
}

// rests reports whether a register serves only learning, in a tick with learning off. A core need not work it out then.
func (t *replica) rests(k trace.Key, tick int64) bool {
	return k.Register >= core.D && !k.Learned() && t.control(trace.Learn, tick, 1) == 0
}
