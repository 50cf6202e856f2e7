package sim

// Differ is a model whose signals have a Counterpart, and that can look ahead for where the two part.
type Differ interface {
	// NextDifference returns the first later moment at which an element gets another value than its counterpart.
	NextDifference() (at Position, element Ref, found bool)
}
