package sim

// Explainer is a model that can say how its registers and variables got their values.
// The session does the travelling in time, and accounts for values that the user wrote.
type Explainer interface {
	// Written returns the position just after the step that last wrote the element, or the zero Position
	// if it still holds its starting value. For a value that is derived on demand, it is the model's own position.
	Written(element Ref) Position
	// Explain is called on the model as it was at that position. Before is the model one smallest step earlier,
	// or nil at the start. It returns false for a signal that has no equation.
	Explain(element Ref, before Model) (Explanation, bool)
}

// Explanation is the equation that wrote a value, with that moment's operands filled in.
type Explanation struct {
	Equation string   // in symbols: "(1) U = S + V - (V >> 3)"
	Working  []string // in numbers, a line for each stage, with any bits shifted out and any clipping
	Operands []Operand
	// Result is what the equation gives, worked out afresh from the operands. It equals the element's value.
	Result float64
}

// Operand is a value that an equation read.
type Operand struct {
	Ref     Ref // one element of a signal, so that it can be explained in turn
	Value   float64
	Earlier bool // it was read before the step, which may have overwritten it
}
