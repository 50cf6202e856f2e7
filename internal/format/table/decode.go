package table

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"unsafe"

	"github.com/synaptick/synaptick/internal/text"
)

// decode takes the file's text, and returns the number of its lines.
func (t *Table) decode(raw []byte) (lines int, err error) {
	if raw, err = unpack(raw); err != nil {
		return 0, fmt.Errorf("its gzip data is damaged (%w); copy or download it again", err)
	}
	if len(raw) > MaxBytes {
		return 0, fmt.Errorf("larger than the limit of %d MiB for a table; keep fewer rows", MaxBytes>>20)
	}
	decoded, err := text.Decode(raw)
	if err != nil {
		return 0, err
	}
	t.data = unsafe.String(unsafe.SliceData(decoded), len(decoded)) // a file's bytes never change, so they need no copy
	if strings.IndexByte(t.data, 0) >= 0 {
		return 0, errors.New("not a text table (a workbook, an archive or other binary data); save it as CSV UTF-8")
	}
	lines = lineBreaks(strings.TrimRight(t.data, "\r\n")) + 1
	if lines > MaxRows {
		return 0, fmt.Errorf("%d lines are more than the limit of %d; keep fewer rows", lines, MaxRows)
	}
	return lines, nil
}

// unpack returns what a gzipped file holds, up to one byte past the limit, and any other file as it is.
func unpack(raw []byte) ([]byte, error) {
	if !bytes.HasPrefix(raw, []byte{0x1f, 0x8b}) {
		return raw, nil
	}
	r, err := gzip.NewReader(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, MaxBytes+1))
}
