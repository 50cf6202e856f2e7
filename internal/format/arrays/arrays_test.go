package arrays

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

// The files in testdata are numpy.arange(24).reshape(2, 3, 4), as NumPy saved it.
func numpyFiles(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*.npy")
	files := map[string][]byte{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = content
	}
	return files
}

func TestReadsWhatNumPyAndWeWrite(t *testing.T) {
	want := Array{Shape: []int{2, 3, 4}}
	for i := range 24 {
		want.Values = append(want.Values, float64(i))
	}
	var ours bytes.Buffer
	files := numpyFiles(t)
	if err := want.WriteNumPy(&ours); err != nil || len(files) != 3 {
		t.Fatal(err, len(files))
	}
	files["ours"] = ours.Bytes()
	for name, content := range files {
		if got, err := Read(name, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
		for n := 6; n < len(content); n++ {
			if _, err := Read(name, content[:n]); err == nil {
				t.Fatalf("%s reads although cut to %d bytes", name, n)
			}
		}
	}
}

func TestShapes(t *testing.T) {
	rows := Array{Shape: []int{6, 4}}
	if !rows.HasShape([]int{2, 3, 4}) || rows.HasShape([]int{4, 6}) || rows.HasShape([]int{24}) ||
		!(Array{Shape: []int{1, 5}}).HasShape([]int{5}) {
		t.Fatal("a shape is taken or refused wrongly")
	}
}

func FuzzRead(f *testing.F) {
	for _, content := range numpyFiles(f) {
		f.Add(content)
	}
	f.Add([]byte("1,2\n3,4\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		if a, err := Read("fuzz", content); err == nil && len(a.Values) != size(a.Shape) {
			t.Fatalf("%d values in shape %v", len(a.Values), a.Shape)
		}
	})
}
