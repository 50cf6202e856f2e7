package dataset

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

func idx(content []byte, shape ...uint32) []byte {
	file := []byte{0, 0, 8, byte(len(shape))}
	for _, size := range shape {
		file = binary.BigEndian.AppendUint32(file, size)
	}
	return append(file, content...)
}

func zipped(data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	w.Write(data)
	w.Close()
	return b.Bytes()
}

var (
	threeImages = idx([]byte{0, 255, 1, 128, 51, 254}, 3, 1, 2)
	threeLabels = idx([]byte{10, 2, 10}, 3)
)

func idxFolder(trainImages, trainLabels []byte) []File {
	return []File{
		{Name: "README", Data: []byte("hello")},
		{Name: "._train-images-idx3-ubyte", Data: []byte("macOS")},
		{Name: "train-images-idx3-ubyte", Data: trainImages},
		{Name: "train-labels.idx1-ubyte", Data: trainLabels},
		{Name: "t10k-images-idx3-ubyte.gz", Data: zipped(idx([]byte{255, 0, 0, 0}, 2, 1, 2))},
		{Name: "t10k-labels-idx1-ubyte.gz", Data: zipped(idx([]byte{10, 7}, 2))},
	}
}

func TestIDX(t *testing.T) {
	for name, files := range map[string][]File{
		"plain":   idxFolder(threeImages, threeLabels),
		"gzipped": idxFolder(zipped(threeImages), zipped(threeLabels)),
		"both":    append(idxFolder(threeImages, threeLabels), File{Name: "train-labels-idx1-ubyte.gz", Data: zipped(threeLabels)}),
	} {
		d, err := FromIDX(files, Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		const want = "1:[0 65536]:10 2:[257 32897]:2 3:[13107 65279]:10 / 1:[65536 0]:10 2:[0 0]:7"
		if got := show(d, d.Train) + " / " + show(d, d.Test); got != want {
			t.Errorf("%s: got %s", name, got)
		}
		if !slices.Equal(d.Classes, []string{"2", "10"}) || d.Test.Class(0) != 1 || d.Test.Class(1) != NoClass {
			t.Errorf("%s: classes %q", name, d.Classes)
		}
		wantReport(t, d, "images of 2x1 pixels", "3 training and 2 test rows", "baseline: 50.0% accuracy by always answering 10")
	}
}

func TestIDXRefusals(t *testing.T) {
	corrupt := zipped(threeImages)
	corrupt[len(corrupt)-5] ^= 1 // in the checksum
	for _, c := range []struct {
		files []File
		want  string
	}{
		{nil, "needs both train-images-idx3-ubyte and train-labels"},
		{idxFolder(threeImages, threeLabels)[:5], "needs both t10k-images"},
		{idxFolder([]byte("<html>Not found</html>"), threeLabels), "train-images-idx3-ubyte: not an IDX file"},
		{idxFolder(threeImages[:20], threeLabels), "damaged"},
		{idxFolder(zipped(threeImages[:20]), threeLabels), "damaged"},
		{idxFolder(zipped(append(slices.Clone(threeImages), 0)), threeLabels), "longer than its header"},
		{idxFolder(corrupt, threeLabels), "checksum"},
		{idxFolder(zipped(idx(nil, 1e6, 28, 28)), threeLabels), "its length does not fit"},
		{idxFolder(idx(nil, 1, 1<<31, 1<<31), threeLabels), "limit of 65536 pixels"},
		{idxFolder(idx(nil, 2e6, 28, 28), threeLabels), "1024 MiB"},
		{idxFolder(threeImages, idx([]byte{1, 2}, 2)), "has 3 images, but"},
		{idxFolder(idx(make([]byte, 6), 3, 2, 1), threeLabels), "training images are 1x2"},
		{append(idxFolder(threeImages, threeLabels), File{Name: "emnist-train-images-idx3-ubyte", Data: nil}), "keep one set"},
	} {
		if _, err := FromIDX(c.files, Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}
