package hw

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

const impactSeeds = 5

// Impact is what each cause and each unusual setting costs in a whole run of training.
type Impact struct {
	Metric string      `json:"metric"`
	Seeds  int         `json:"seeds"`
	Rows   []ImpactRow `json:"rows"` // the model as given comes first
}

// ImpactRow is one way of training, over the seeds.
type ImpactRow struct {
	Name      string  `json:"name"`
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
	// Cost is how much worse the metric is with the cause or the setting than without it.
	Cost float64 `json:"cost"`
	// Noise is twice the standard error of the cost.
	Noise float64 `json:"noise"`

	settings []sim.Setting
	assumed  []hypothesis
	without  bool // the row lacks what it is about, and the first row has it
}

// MeasureImpact trains with and without each cause and each setting that is not the default, and adds that to the report.
func (c *Comparison) MeasureImpact(ctx context.Context, progress func(share float64)) error {
	rows := []ImpactRow{{Name: "the model as given"}}
	for _, assumed := range c.causes {
		for _, h := range assumed {
			if h.remap == nil && !slices.ContainsFunc(rows, func(r ImpactRow) bool { return r.Name == "with "+h.name }) {
				rows = append(rows, ImpactRow{Name: "with " + h.name, settings: h.widths, assumed: []hypothesis{h}})
			}
		}
	}
	rows = append(rows, unusualSettings(c.reading.Model)...)

	scores := make([][impactSeeds]float64, len(rows))
	done := 0
	var metric sim.Metric
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, row := range rows {
		for seed := range impactSeeds {
			group.Go(func() error {
				score, err := c.reference.train(ctx, row, uint64(seed))
				mu.Lock()
				defer mu.Unlock()
				scores[i][seed] = score.Value
				metric = score
				done++
				progress(float64(done) / float64(len(rows)*impactSeeds))
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i := range rows {
		row := &rows[i]
		row.Mean, row.Deviation = stat.MeanStdDev(scores[i][:], nil)
		row.Cost = float64(metric.Best) * (rows[0].Mean - row.Mean)
		if row.without {
			row.Cost = -row.Cost
		}
		row.Noise = 2 * math.Hypot(row.Deviation, rows[0].Deviation) / math.Sqrt(impactSeeds)
	}
	c.Impact = &Impact{metric.Name, impactSeeds, rows}
	return nil
}

// unusualSettings returns a row without each of a model's departures from the default profile.
func unusualSettings(m *samact.Model) (rows []ImpactRow) {
	usual := core.DefaultProfile()
	given := m.Network().Settings().Profile
	add := func(name string, settings ...sim.Setting) {
		rows = append(rows, ImpactRow{Name: "without " + name, settings: settings, without: true})
	}
	// Raw starting weights mean something else at another binary point.
	if (given.Bits != usual.Bits || given.Frac != usual.Frac) && valueOf(m, "l1.weights") == "none" {
		plain := []sim.Setting{{Name: "bits", Value: fmt.Sprint(usual.Bits)}, {Name: "frac", Value: fmt.Sprint(usual.Frac)}}
		for _, own := range m.OwnWidths() {
			plain = append(plain, sim.Setting{Name: own.Name, Value: "0"})
		}
		add(fmt.Sprintf("bits=%d frac=%d", given.Bits, given.Frac), plain...)
	}
	for _, own := range m.OwnWidths() {
		add(own.Name+"="+own.Value, sim.Setting{Name: own.Name, Value: "0"})
	}
	for _, name := range profileSettings[2:] {
		p, _ := sim.FindParam(m.Params(), name) // the model has each of them
		first := append(slices.Clip(p.Value.Choices), "0")[0]
		if p.Value.Get() != first {
			add(name+"="+p.Value.Get(), sim.Setting{Name: name, Value: first})
		}
	}
	return rows
}

// train runs the preset to its end from a later seed, and returns its headline metric.
func (r *Reference) train(ctx context.Context, row ImpactRow, later uint64) (sim.Metric, error) {
	setup := r.setup
	setup.Seed += later
	setup.Settings = slices.Concat(setup.Settings, row.settings)
	setup.Threads = 1
	m, err := samact.New(&setup)
	if err == nil {
		err = vary(m, row.assumed)
	}
	if err != nil {
		return sim.Metric{}, fmt.Errorf("cannot train %s: %w", row.Name, err)
	}
	err = m.Finish(ctx)
	metric, _ := m.LeadingMetric() // a finished run has its loss at least
	return metric, err
}

func (r ImpactRow) verdict() string {
	switch {
	case r.Cost > r.Noise:
		return "harmful"
	case r.Cost < -r.Noise:
		return "helpful"
	}
	return "within seed noise"
}

func (im *Impact) String() string {
	number := func(v float64) string { return fmt.Sprintf("%.3g", v+0) }
	unit := ""
	if strings.HasSuffix(im.Metric, "accuracy") {
		number = func(v float64) string { return fmt.Sprintf("%.1f", 100*v+0) }
		unit = " in %"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s%s after the whole run, over %d seeds; noise is twice the cost's standard error\n", im.Metric, unit, im.Seeds)
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tmean\tdeviation\tcost\tnoise\t")
	for i, row := range im.Rows {
		fmt.Fprintf(table, "%s\t%s\t%s\t", row.Name, number(row.Mean), number(row.Deviation))
		if i == 0 {
			fmt.Fprintln(table, "\t\t")
		} else {
			fmt.Fprintf(table, "%s\t%s\t%s\n", number(row.Cost), number(row.Noise), row.verdict())
		}
	}
	_ = table.Flush() // a strings.Builder takes everything
	if len(im.Rows) == 1 {
		b.WriteString("there is no cause, and no setting away from its default, to weigh\n")
	}
	return b.String()
}
