// Package analysis shows how a layer represents some patterns: which it treats alike, how they group, and how they spread.
// A model gives it a signal of each unit's activity for each pattern, and gets signals and views for them.
package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/synaptick/synaptick/sim"
)

// MaxPatterns is how many of the first patterns are analysed.
const MaxPatterns = 256

// The titles of the views.
const (
	SimilarityTitle = "Similarity"
	ClustersTitle   = "Clusters"
	ComponentsTitle = "Components"
)

// Layout has the three views.
var Layout = sim.Layout{Name: "Analysis", Rows: [][]string{{ClustersTitle, SimilarityTitle, ComponentsTitle}}}

// Layer is one that can be analysed.
type Layer struct {
	Name  string // that its signals start with
	Title string
}

// Views returns the panes, with a page for each layer.
func Views(layers []Layer) []sim.View {
	if len(layers) == 0 {
		return nil
	}
	views := []sim.View{
		{Kind: sim.SimilarityView, Title: SimilarityTitle, Row: 2,
			Help: "How alike the layer's activity is for each pair of patterns: their correlation across its units."},
		{Kind: sim.TreeView, Title: ClustersTitle, Row: 2,
			Help: "Patterns that the layer treats alike are joined first, nearest their names. A longer branch is a larger difference."},
		{Kind: sim.ScatterView, Title: ComponentsTitle, Row: 2,
			Help: "Each pattern, placed along the two directions in which the layer's activity varies most (its principal components)."},
	}
	for _, l := range layers {
		views[0].Pages = append(views[0].Pages, sim.Show(l.Title, l.Name+".similarity"))
		views[1].Pages = append(views[1].Pages, sim.Show(l.Title, l.Name+".clusters", l.Name+".components"))
		views[2].Pages = append(views[2].Pages, sim.Show(l.Title, l.Name+".components", l.Name+".explained"))
	}
	return views
}

// Signals returns a layer's analyses. The axes of responses are pattern and unit. They are read again once version,
// which follows the model's moves and the writes to it, gives another value.
func Signals[V comparable](layer string, responses sim.Signal, version func() V) []sim.Signal {
	patterns := responses.Axes[0]
	patterns.Len = min(patterns.Len, MaxPatterns)
	s := &study[V]{responses: responses, patterns: patterns.Len, version: version}
	component := sim.LabelledAxis("component", "first", "second", "third")
	merges := []sim.Axis{{Name: "merge", Len: max(patterns.Len-1, 0)}, sim.LabelledAxis("column", "first", "second", "distance", "size")}
	return []sim.Signal{
		{Name: layer + ".similarity", Help: "the correlation of the layer's activity for each pair of patterns",
			Axes: []sim.Axis{patterns, patterns}, Low: -1, High: 1,
			At: func(i int) float64 { return s.result(&s.similarity, correlations)[i] }},
		{Name: layer + ".clusters", Help: "how the patterns join, by their mean Euclidean distance, in the form of SciPy's linkage",
			Axes: merges, At: func(i int) float64 { return s.result(&s.clusters, linkage)[i] }},
		{Name: layer + ".components", Help: "each pattern's place along the principal components of the layer's activity",
			Axes: []sim.Axis{patterns, component},
			At:   func(i int) float64 { return s.result(&s.components, principalComponents)[components+i] }},
		{Name: layer + ".explained", Help: "the share of the variance that lies along each principal component",
			Axes: []sim.Axis{component}, High: 1,
			At: func(i int) float64 { return s.result(&s.components, principalComponents)[i] }},
	}
}

// study keeps the analyses of one layer until its responses change.
type study[V comparable] struct {
	responses sim.Signal
	patterns  int
	version   func() V

	readAt                           V
	values                           []float64 // nil until they are read
	similarity, clusters, components []float64 // nil until they are asked for
}

func (s *study[V]) result(kept *[]float64, analyse func(responses *mat.Dense) []float64) []float64 {
	if s.values == nil || s.readAt != s.version() {
		s.read()
	}
	if *kept == nil {
		*kept = analyse(mat.NewDense(s.patterns, len(s.values)/s.patterns, s.values))
	}
	return *kept
}

func (s *study[V]) read() {
	values := make([]float64, s.patterns*s.responses.Axes[1].Len)
	for i := range values {
		if v := s.responses.At(i); !math.IsNaN(v) && !math.IsInf(v, 0) { // a network that has diverged counts as silent
			values[i] = v
		}
	}
	s.readAt = s.version()
	if !slices.Equal(values, s.values) {
		s.values = values
		s.similarity = nil
		s.clusters = nil
		s.components = nil
	}
}
