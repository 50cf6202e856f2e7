package disk

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/synaptick/synaptick/sim"
)

var withSubfolders = sim.SizeLimit{Bytes: 4, Subfolders: true}

func mustList(t *testing.T, files []sim.File, err error, want ...string) {
	t.Helper()
	var got []string
	for _, file := range files {
		got = append(got, file.Within())
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestNotesBesideSoundsAreNotRead(t *testing.T) {
	folder := fstest.MapFS{"a/1.wav": {}, "a/1.txt": {}, "diary.md": {Data: []byte("past the limit")}}
	for i := range MaxFiles + 1 {
		folder[fmt.Sprint(i, ".json")] = &fstest.MapFile{}
	}
	files, err := readFolder(folder, "calls", withSubfolders)
	mustList(t, files, err, "a/1.wav")
}

func TestAClassThatCannotBeReadIsNotPassedOver(t *testing.T) {
	folder := fstest.MapFS{"a/1.wav": {}, "b": {Mode: os.ModeSymlink, Data: []byte("gone")}}
	if _, err := readFolder(folder, "calls", withSubfolders); err == nil || !strings.Contains(err.Error(), filepath.Join("calls", "b")) {
		t.Errorf("a link to nothing gives %v", err)
	}
}

func TestAZipFileFromWindows(t *testing.T) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, name := range []string{`calls\a\1.wav`, "calls\\zur\x81ck\\1.wav"} {
		if _, err := archive.Create(name); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "calls.zip")
	if err := os.WriteFile(path, content.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	files, err := Files{}.Read(path, withSubfolders)
	mustList(t, files, err, "a/1.wav", "zurück/1.wav")
}

func TestASubfolderOfUnknownFilesIsNamedButNotRead(t *testing.T) {
	folder := fstest.MapFS{"a/1.wav": {}, "b/1.xyz": {Data: []byte("private")}, "b/c/2.xyz": {}}
	files, err := readFolder(folder, "calls", withSubfolders)
	mustList(t, files, err, "a/1.wav", "b/1.xyz")
	if files[1].Bytes != nil {
		t.Errorf("it holds %q", files[1].Bytes)
	}
}

func TestIDXFilesInASubfolderCountIfThereIsNoOtherData(t *testing.T) {
	const images = "train-images-idx3-ubyte"
	for beside, want := range map[string]string{"README": "MNIST/raw/" + images, images: images, "1.png": "1.png"} {
		folder := fstest.MapFS{"MNIST/raw/" + images: {}, "MNIST/processed/training.pt": {}, beside: {}}
		files, err := readFolder(folder, "data", withSubfolders)
		mustList(t, files, err, want)
	}
}
