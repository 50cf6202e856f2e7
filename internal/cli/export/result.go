package export

import (
	"encoding/json"
	"io"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Result is a run's outcome for programs: what run --json prints and metrics.json holds.
type Result struct {
	Preset     string              `json:"preset"`
	Seed       uint64              `json:"seed"`
	Ticks      int64               `json:"ticks"`
	Status     string              `json:"status"`
	Checksum   string              `json:"checksum"`
	Metrics    map[string]*float64 `json:"metrics"` // null where a value is not known, or not finite
	Replies    []string            `json:"replies"`
	Notes      []string            `json:"notes,omitempty"`
	Warning    string              `json:"warning,omitempty"`
	Effect     *Effect             `json:"effect,omitempty"` // if it was asked for where the run now stands
	SimSeconds float64             `json:"sim_seconds"`
}

// Effect sets the headline score beside that of the same run without its last edits.
type Effect struct {
	Edits    []string            `json:"edits"`
	With     *float64            `json:"with"`
	Without  *float64            `json:"without"`
	Gain     *float64            `json:"gain"`
	Checksum string              `json:"checksum_without"`
	Metrics  map[string]*float64 `json:"metrics_without"`
}

// ResultOf scores a session as it stands.
func ResultOf(s *session.Session) Result {
	m := s.Model()
	r := Result{
		Preset: s.Setup().Preset, Seed: s.Setup().Seed, Ticks: m.Position().Tick, Status: sim.StatusName(m),
		Checksum: sim.Checksum(m), Metrics: metricsOf(m), Replies: []string{},
		Notes: m.Describe().Notes, Warning: m.Status().Warning, SimSeconds: s.Stepping().Seconds(),
	}
	if e, without, known := s.KnownEffect(); known {
		r.Effect = &Effect{
			With: finite(e.With.Number()), Without: finite(e.Without.Number()), Gain: finite(e.Gain()),
			Checksum: sim.Checksum(without), Metrics: metricsOf(without),
		}
		for _, edit := range e.Tweak {
			r.Effect.Edits = append(r.Effect.Edits, edit.String())
		}
	}
	return r
}

func metricsOf(m sim.Model) map[string]*float64 {
	metrics := map[string]*float64{}
	for _, metric := range m.Metrics() {
		metrics[metric.Name] = finite(metric.Value)
	}
	return metrics
}

// finite returns nil for a value that JSON cannot hold.
func finite(v float64) *float64 {
	if !isFinite(v) {
		return nil
	}
	return &v
}

// Write writes the result as one JSON object on one line.
func (r Result) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}
