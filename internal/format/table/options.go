package table

// Options settle what a file cannot show by itself. The zero value leaves everything to the reader.
type Options struct {
	Header  Header
	Decimal Decimal
	// FirstEdition reads as the first release did, for the runs that it saved.
	FirstEdition bool
}

// Header says whether a table's first row names its columns.
type Header int

// The answers to --header, in the order of HeaderNames.
const (
	FindHeader Header = iota
	WithHeader
	NoHeader
)

// Decimal says which mark comes before a number's fraction.
type Decimal int

// The answers to --decimal, in the order of DecimalNames.
const (
	FindDecimal Decimal = iota
	DecimalPoint
	DecimalComma
)

// The words that users give for each Header and Decimal.
var (
	HeaderNames  = []string{"auto", "yes", "no"}
	DecimalNames = []string{"auto", ".", ","}
)
