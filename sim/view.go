package sim

// View is one pane of a model's screen, as data. A Layout picks some by their titles. The layout of them all
// shows as many as fit, in the order given, and the others take a place when they get the focus.
type View struct {
	Kind   ViewKind
	Title  string
	Pages  []Page // what the user flips through, such as the layers; at least one
	Row    int    // among all the views: 0 for the top row of panes, 1 or 2 for those below
	Weight int    // its share of that row's width; 0 counts as 2
	Help   string // what it shows, in a sentence or two, for the help of the focused pane
}

// Page is one set of signals in a view.
type Page struct {
	Title   string
	Subject string // what a title that is a symbol stands for: "hidden" for "l1"
	Signals []Ref
	Log     bool     // start with a logarithmic value axis or colour scale
	Whole   bool     // for a wave, show all of it however long it is, instead of scrolling
	Words   []string // what each of the signals is, for a legend or a raster's bands: "hidden"
	Diagram *Diagram // what a NetworkView draws
}

// ViewKind is a kind of pane. Each says what it makes of a page's signals.
type ViewKind int

const (
	// PlotView draws Series against the run's time axis.
	PlotView ViewKind = iota
	// RasterView draws the recent past of Spikes signals with one axis, a labelled band for each.
	RasterView
	// RegistersView lists single values, then signals with one axis as columns side by side, a row for each position
	// (a signal with another length leaves blanks). A page with one two-axis signal is a matrix. The cursor selects.
	RegistersView
	// GridView draws each signal as a labelled heat map, or an Image in greys. It takes two axes, or one axis (with its
	// Fold), or an axis and a folded one, which make a tile for each position of the first. The cursor selects.
	GridView
	// BarsView draws the first signal's elements as labelled bars. A second signal gives each bar's target.
	BarsView
	// TableView shows one signal with two axes as text, under its axes' headings. Counts are shaded.
	TableView
	// WaveView draws signals with one axis as lines along it, and single values as level lines. The cursor selects.
	WaveView
	// TraceView draws the recent past of single values, tick by tick.
	TraceView
	// SimilarityView draws a signal with two equal axes as a heat map from its Low to its High, beside the positions' names.
	SimilarityView
	// TreeView draws clusters. The first signal has a row for each merge, in the form of SciPy's linkage,
	// and the second's first axis names the leaves.
	TreeView
	// ScatterView draws a named point for each row of the first signal, at its first two columns.
	// A second signal gives each column's share of the variance.
	ScatterView
	// SurfaceView draws the first signal, whose two axes (y, then x) have coordinates, as a heat map.
	// Each further pair of Series (x, then y) is a path on it, named by the first one's Label.
	SurfaceView
	// NetworkView draws the page's Diagram. The cursor selects a unit.
	NetworkView
	// TimingView draws single values over their Counterparts, as waves in the ticks before and after the present.
	TimingView
)

// Show returns a page of whole signals.
func Show(title string, names ...string) Page {
	page := Page{Title: title}
	for _, name := range names {
		page.Signals = append(page.Signals, Ref{Name: name})
	}
	return page
}
