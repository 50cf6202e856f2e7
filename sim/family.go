package sim

// Family is one kind of model.
type Family struct {
	Name  string // the first part of its presets' names: "samact"
	Title string // as people write it: "SAMACT"
	New   func(setup *Setup) (Model, error)

	// DataLimit, if set, returns the size past which a file of data is refused unread.
	DataLimit func(path string) SizeLimit
	// Opens lists the extensions of files that can be named in place of a preset. Such a file comes first in the Data.
	Opens []string
	// StateVersion rises by one with each release that adds to the state: see Codec.Since. 0 counts as 1.
	StateVersion int
	// FormerDefaults returns the defaults of the setup's Edition, if that is an earlier one. A name may start
	// with "*.", for every layer or the like. A model whose defaults have never been released needs none.
	FormerDefaults func(setup *Setup) []Setting
}

// LimitFor returns the size past which a file of data is refused unread.
func (f Family) LimitFor(path string) SizeLimit {
	if f.DataLimit == nil {
		return AnyFile
	}
	return f.DataLimit(path)
}

// LimitForImport is LimitFor for what is imported under a name, which is data only if it is further data.
func (f Family) LimitForImport(name, path string) SizeLimit {
	if name == FurtherData || name == FurtherTest {
		return f.LimitFor(path)
	}
	return AnyFile
}
