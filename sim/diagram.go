package sim

import "iter"

// Diagram is a network as the Network pane draws it. The pane places the layers from left to right along the
// forward links, picks a form for each that fits, and routes the arrows.
type Diagram struct {
	Layers []Layer
	Links  []Link
	Doing  string // what the lit parts have just done, in a few words: "hidden sums its inputs"
	// Chosen is the unit whose weights are painted on its senders, as an element of its layer's Activity.
	// If it is the zero Ref, the user's selection decides.
	Chosen Ref
}

// Layer is a group of units.
type Layer struct {
	Name string // in words: "hidden"
	// Activity has a value for each unit: a single one, one axis (with its Fold and its Labels, which name the units) or two.
	// Selecting a unit selects its element.
	Activity Ref
	Target   Ref // what the activity should be, in the same shape, if anything says
	// Signals names further signals whose first axis runs over the units. Selecting an element of one selects the unit,
	// and selecting the unit moves the panes that show them.
	Signals []string
	Note    string // under the layer, where there is room: "9 of 32 fire"
	Lit     bool   // the step that has just run worked on this layer

	OverTime bool    // the layer is one value, and Activity its course in time
	Figure   *Figure // where the units lie, if not in a grid
}

// Figure is a drawing whose corners are a layer's units.
type Figure struct {
	Places []Point  // one for each unit, on any scale that is the same across as down
	Edges  [][2]int // pairs of units, drawn brightly while both are active
}

// Point is a place in a Figure. Y grows downwards.
type Point struct{ X, Y float64 }

// Link is a projection from one layer to another, or to itself.
type Link struct {
	From, To int // indices into the diagram's Layers; From may be Outside
	Kind     LinkKind
	Label    string // a word beside the arrow, where there is room
	Lit      bool   // the step that has just run used this link
	// Weights, if set, lists the senders of a unit of To, each with its weight. Units are numbered as their Activity is.
	Weights func(receiver int) iter.Seq2[int, float64]
}

// Outside is the sender of a link that comes from no layer, such as a teacher's.
const Outside = -1

// LinkKind says what a link carries.
type LinkKind int

const (
	Forward    LinkKind = iota // activity, away from the input
	Feedback                   // activity, back towards the input
	Teaching                   // a target or an error
	Inhibitory                 // activity that only ever inhibits
	Indirect                   // the sum of the paths through other layers: it has Weights and no arrow
)

// FullWeights returns the Weights of a link in which every receiver hears all the senders.
func FullWeights(senders int, weight func(receiver, sender int) float64) func(int) iter.Seq2[int, float64] {
	return func(receiver int) iter.Seq2[int, float64] {
		return func(yield func(int, float64) bool) {
			for sender := range senders {
				if !yield(sender, weight(receiver, sender)) {
					return
				}
			}
		}
	}
}
