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
	SimSeconds float64             `json:"sim_seconds"`
}

// ResultOf scores a session as it stands.
func ResultOf(s *session.Session) Result {
	m := s.Model()
	r := Result{
		Preset: s.Setup().Preset, Seed: s.Setup().Seed, Ticks: m.Position().Tick, Status: sim.StatusName(m),
		Checksum: sim.Checksum(m), Metrics: map[string]*float64{}, Replies: []string{},
		Notes: s.Description().Notes, Warning: m.Status().Warning, SimSeconds: s.Stepping().Seconds(),
	}
	for _, metric := range m.Metrics() {
		r.Metrics[metric.Name] = nil
		if isFinite(metric.Value) {
			r.Metrics[metric.Name] = &metric.Value
		}
	}
	return r
}

// Write writes the result as one JSON object on one line.
func (r Result) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}
