// Package wts reads and writes emergent's weights files, which hold effective weights as JSON, grouped by receiver.
package wts

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Extensions are those of a plain file and of a packed one.
var Extensions = []string{".wts", ".wts.gz"}

// Network is a whole file. The names of its fields, and of those below, are emergent's.
type Network struct {
	Network string // its name
	Layers  []Layer
}

// Layer holds the projections into one layer.
type Layer struct {
	Layer    string // its name
	MetaData map[string]string
	Prjns    []Projection
	Paths    []Projection // version 2's name for Prjns
}

// Projection holds the links from one sending layer.
type Projection struct {
	From     string
	MetaData map[string]string
	Rs       []Receiver
}

// Receiver holds the N links into unit Ri: their senders Si and their weights Wt.
type Receiver struct {
	Ri, N int
	Si    []int
	Wt    []Weight
}

// Weight reads anything but a number as NaN, so that the caller can name the link. A plain float32 would take null for 0.
type Weight float32

// UnmarshalJSON implements json.Unmarshaler.
func (w *Weight) UnmarshalJSON(word []byte) error {
	v, err := strconv.ParseFloat(string(word), 32)
	if err != nil {
		v = math.NaN()
	}
	*w = Weight(v)
	return nil
}

// Projections returns those that have any receiver. A file that has them under both names has the same twice.
func (l *Layer) Projections() []Projection {
	listed := l.Paths
	if len(listed) == 0 {
		listed = l.Prjns
	}
	return slices.DeleteFunc(slices.Clone(listed), func(p Projection) bool { return len(p.Rs) == 0 })
}

// Senders returns one more than the highest sender.
func (p *Projection) Senders() (n int) {
	for _, i := range p.Pairs {
		n = max(n, min(i, math.MaxInt-1)+1)
	}
	return n
}

// Links returns how many there are.
func (p *Projection) Links() (n int) {
	for _, r := range p.Rs {
		n += len(r.Si)
	}
	return n
}

// Pairs yields each link's receiver and sender.
func (p *Projection) Pairs(yield func(j, i int) bool) {
	for _, r := range p.Rs {
		for _, i := range r.Si {
			if !yield(r.Ri, i) {
				return
			}
		}
	}
}

// Encode writes the file, packed if its name ends in .gz.
func (n *Network) Encode(w io.Writer, name string) error {
	if !strings.HasSuffix(strings.ToLower(name), ".gz") {
		return json.NewEncoder(w).Encode(n)
	}
	packed := gzip.NewWriter(w)
	return errors.Join(json.NewEncoder(packed).Encode(n), packed.Close())
}

// Decode reads a file, packed or not. It refuses more text than limit, so that a small packed file cannot fill the memory.
func Decode(raw []byte, limit int64) (*Network, error) {
	if packed, err := gzip.NewReader(bytes.NewReader(raw)); err == nil {
		if raw, err = io.ReadAll(io.LimitReader(packed, limit+1)); err != nil {
			return nil, fmt.Errorf("the packed file is damaged: %w", err)
		}
	}
	if int64(len(raw)) > limit {
		return nil, fmt.Errorf("it holds over %d bytes, which is too many for this network's weights", limit)
	}
	raw, err := text.Decode(raw)
	if err != nil {
		return nil, err
	}
	var network Network
	if err := json.Unmarshal(raw, &network); err != nil {
		return nil, fmt.Errorf("line %d is not the JSON of a .wts file: %w", lineOf(err, raw), err)
	}
	return &network, nil
}

// lineOf returns the line on which JSON went wrong.
func lineOf(err error, raw []byte) int {
	offset := int64(len(raw))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mistyped.Offset
	}
	return 1 + bytes.Count(raw[:offset], []byte("\n"))
}
