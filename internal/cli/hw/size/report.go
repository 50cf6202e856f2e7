package size

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/synaptick/synaptick/models/samact/core"
)

// Report is what a search found. Its own Design is the chosen one.
type Report struct {
	Preset  string `json:"preset"`
	Seed    uint64 `json:"seed"`
	Metric  string `json:"metric"`
	HeldOut bool   `json:"held_out"` // the scores are from rows held out of the training rows
	Design
	Given     Design   `json:"given"`
	Noise     float64  `json:"noise"` // how much worse than the given score the chosen one may be
	Registers []Range  `json:"registers"`
	TradeOff  []Design `json:"trade_off"` // the dearest first
	Tried     int      `json:"tried"`
}

// Design is one choice of widths, with its cost and its score.
type Design struct {
	Settings    map[string]int `json:"settings"`
	Set         string         `json:"set"`         // the same, as options
	WeightBits  int            `json:"weight_bits"` // of the widest weight
	RAMBits     int64          `json:"ram_bits"`
	Score       float64        `json:"score"` // the mean over the seeds
	Seeds       int            `json:"seeds"`
	WithinNoise bool           `json:"within_noise"`

	design    design
	meanHolds bool
}

func (s *search) describe(t *trial) Design {
	d := Design{
		Settings: map[string]int{}, WeightBits: t.widest(core.W), RAMBits: t.ramBits(s.network),
		Score: t.mean(), Seeds: len(t.scores), WithinNoise: s.withinNoise(t), design: t.design, meanHolds: s.meanHolds(t),
	}
	var options []string
	for _, setting := range t.design.settings(s.setup) {
		d.Settings[setting.Name], _ = strconv.Atoi(setting.Value) // every width is a whole number
		options = append(options, "--set "+setting.Name+"="+setting.Value)
	}
	d.Set = strings.Join(options, " ")
	return d
}

func (s *search) report(chosen *trial) *Report {
	r := &Report{
		Preset: s.setup.Preset, Seed: s.setup.Seed, Metric: s.metric.Name, Design: s.describe(chosen), Given: s.describe(s.given),
		Noise: s.noise(allSeeds), Registers: s.ranges, Tried: len(s.trials), HeldOut: s.heldOut,
	}
	for i := range r.Registers {
		measured := &r.Registers[i]
		measured.Chosen = chosen.layers[measured.layer][measured.register]
	}
	for _, t := range s.tradeOff(chosen) {
		r.TradeOff = append(r.TradeOff, s.describe(t))
	}
	return r
}

// tradeOff returns the given design, those that held on all the seeds, and the best that cost less than the chosen one.
func (s *search) tradeOff(chosen *trial) []*trial {
	ram := func(t *trial) int64 { return t.ramBits(s.network) }
	tried := slices.DeleteFunc(slices.Clone(s.trials), func(t *trial) bool { return len(t.scores) == 0 })
	shown := []*trial{s.given}
	for _, t := range tried {
		beats := func(other *trial) bool {
			return other != t && ram(other) < ram(t) && s.cost(other.mean()) <= s.cost(t.mean())
		}
		held := len(t.scores) == allSeeds && s.withinNoise(t)
		if held || ram(t) < ram(chosen) && !slices.ContainsFunc(tried, beats) {
			shown = append(shown, t)
		}
	}
	slices.SortStableFunc(shown, func(a, b *trial) int { return cmp.Compare(ram(b), ram(a)) })
	return shown
}

func (r *Report) score(v float64) string {
	if strings.HasSuffix(r.Metric, "accuracy") {
		return fmt.Sprintf("%.1f%%", 100*v)
	}
	return fmt.Sprintf("%.3g", v)
}

func (r *Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: what the registers held in training, with seed %d and frac = %d\n\n", r.Preset, r.Seed, r.Given.design.frac)
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "register\tlowest\thighest\tbits\tused\toverflows\t")
	for _, m := range r.Registers {
		fmt.Fprintf(table, "%s\t%.3f\t%.3f\t%d\t%d\t%d\t\n", m.Register, m.Low, m.High, m.Bits, m.UsedBits, m.Overflows)
	}
	_ = table.Flush() // a strings.Builder takes everything

	fmt.Fprintf(&b, "\nRAM against score, from %d designs; unlike widths are listed layer by layer\n\n", r.Tried)
	fmt.Fprintf(table, "RAM bits\tfrac\tW\ttheta\tU\tV\tH\t%s\tseeds\t\n", r.Metric)
	for _, d := range r.TradeOff {
		fmt.Fprintf(table, "%s\t%d\t", humanize.Comma(d.RAMBits), d.design.frac)
		for _, register := range stored {
			fmt.Fprintf(table, "%s\t", d.design.spell(register))
		}
		fmt.Fprintf(table, "%s\t%d\t  %s\n", r.score(d.Score), d.Seeds, r.verdict(d))
	}
	_ = table.Flush()

	if r.HeldOut {
		b.WriteString("\nThe scores are on rows held out of the training rows, so the test rows are still unseen.\n")
	}
	if r.Set == r.Given.Set {
		b.WriteString("\nNo cheaper design stays within seed noise, so keep the widths as they are:\n")
	} else {
		fmt.Fprintf(&b, "\nCheapest within seed noise (%s): %s, and %.0f%% of the RAM. It scores %s against %s.\n",
			r.score(r.Noise), r.design.describeWeights(), 100*float64(r.RAMBits)/float64(r.Given.RAMBits),
			r.score(r.Score), r.score(r.Given.Score))
	}
	fmt.Fprintf(&b, "  %s\n", r.Set)
	return b.String()
}

func (r *Report) verdict(d Design) string {
	switch {
	case d.Set == r.Given.Set:
		return "as given"
	case d.Set == r.Set:
		return "chosen"
	case d.WithinNoise:
		return "within noise"
	case d.meanHolds:
		return fmt.Sprint("worse with seed ", r.Seed)
	}
	return "worse"
}

// spell returns a register's width, or each layer's if they differ: "9/10".
func (d design) spell(r core.Register) string {
	var widths []string
	for _, layer := range d.layers {
		widths = append(widths, strconv.Itoa(layer[r]))
	}
	if len(slices.Compact(slices.Clone(widths))) == 1 {
		return widths[0]
	}
	return strings.Join(widths, "/")
}

// describeWeights returns the width of the weights in words, where "5/6 bits" would read as a fraction.
func (d design) describeWeights() string {
	most := d.widest(core.W)
	least := most
	for _, widths := range d.layers {
		least = min(least, widths[core.W])
	}
	if least == most {
		return fmt.Sprintf("%d bits a weight", most)
	}
	return fmt.Sprintf("%d to %d bits a weight", least, most)
}
