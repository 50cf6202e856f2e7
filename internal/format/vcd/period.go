package vcd

import (
	"bytes"
	"io"
	"strconv"
)

// Period returns the shortest interval between the timestamps at the start of the dump, or 0 if it has too few.
// The first interval counts only if it is the only one, since a capture may begin in the middle of a clock.
// Period is called before the first Next.
func (r *Reader) Period() uint64 {
	ahead, err := io.ReadAll(io.LimitReader(r.in, bufferBytes))
	r.in = io.MultiReader(bytes.NewReader(ahead), failing{err}, r.in)
	var shortest, last uint64
	count := 0
	isIdentifier := false // the word follows a vector's value, and may start with # too
	for word := range bytes.FieldsSeq(append(bytes.Clone(r.buf[r.pos:r.filled]), ahead...)) {
		if isIdentifier || word[0] != '#' {
			isIdentifier = !isIdentifier && bytes.IndexByte([]byte("bBrRsS"), word[0]) >= 0
			continue
		}
		whole, _, _ := bytes.Cut(word[1:], []byte("."))
		time, err := strconv.ParseUint(string(whole), 10, 64)
		if err != nil || count > 0 && time <= last {
			continue
		}
		if count == 1 || count == 2 || time-last < shortest {
			shortest = time - last
		}
		last = time
		count++
	}
	return shortest
}

// failing gives an error that was met in reading ahead, or else nothing.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) {
	if f.err == nil {
		return 0, io.EOF
	}
	return 0, f.err
}
