package dataset

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/synaptick/synaptick/internal/format/table"
)

// readIDX returns the shape and the content of an array of unsigned bytes.
func readIDX(file []byte, dimensions int) (shape []int, content []byte, err error) {
	const unsignedByte, bestDeflate = 0x08, 1032
	var r io.Reader = bytes.NewReader(file)
	packed := bytes.HasPrefix(file, []byte{0x1f, 0x8b})
	if packed {
		if r, err = gzip.NewReader(r); err != nil {
			return nil, nil, errDamaged(err)
		}
	}
	header := make([]byte, 4+4*dimensions)
	if _, err := io.ReadFull(r, header); err != nil || !bytes.HasPrefix(header, []byte{0, 0, unsignedByte, byte(dimensions)}) {
		return nil, nil, fmt.Errorf("not an IDX file of unsigned bytes in %s; download it again", count(dimensions, "dimension"))
	}
	sizes := [3]uint64{1, 1, 1}
	for i := range dimensions {
		sizes[i] = uint64(binary.BigEndian.Uint32(header[4+4*i:]))
		shape = append(shape, int(sizes[i]))
	}
	items := sizes[0]
	pixels := sizes[1] * sizes[2]
	switch {
	case pixels > MaxPixels:
		return nil, nil, fmt.Errorf("images of %dx%d are more than the limit of %d pixels; scale them down", sizes[2], sizes[1], MaxPixels)
	case items > table.MaxRows || items*pixels > MaxIDXBytes:
		return nil, nil, fmt.Errorf("%d items are more than the limit of %d items or %d MiB; keep fewer",
			items, table.MaxRows, MaxIDXBytes>>20)
	case items*pixels == 0:
		return nil, nil, errors.New("the file holds no data; download it again")
	}
	size := int(items * pixels)
	if !packed && size == len(file)-len(header) {
		return shape, file[len(header):], nil
	}
	if !packed || size/bestDeflate > len(file) {
		return nil, nil, errDamaged(fmt.Errorf("its length does not fit the %d bytes that its header states", size))
	}
	content = make([]byte, size)
	if _, err := io.ReadFull(r, content); err != nil {
		return nil, nil, errDamaged(err)
	}
	if _, err := io.ReadFull(r, header[:1]); err == nil { // reaching the end also checks the archive's CRC
		return nil, nil, errDamaged(errors.New("it is longer than its header states"))
	} else if err != io.EOF {
		return nil, nil, errDamaged(err)
	}
	return shape, content, nil
}

func errDamaged(cause error) error {
	return fmt.Errorf("the file is damaged (%w); download it again", cause)
}
