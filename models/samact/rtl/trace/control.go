package trace

// Control is a setting that a testbench gives the core in each step, as it gives the input.
type Control string

const (
	Eta   Control = "eta"   // the shift that gives the rate of W
	Iota  Control = "iota"  // the shift that gives the rate of θ
	Learn Control = "learn" // 0 in a step in which nothing learns
)

// Controls lists them all.
var Controls = []Control{Eta, Iota, Learn}

// AddControl returns a new column of one element, which is no register and so is not among the Columns.
func (t *Trace) AddControl(name Control) *Column {
	if t.Controls == nil {
		t.Controls = map[Control]*Column{}
	}
	t.Controls[name] = &Column{trace: t, row: []int64{Unseen}}
	return t.Controls[name]
}
