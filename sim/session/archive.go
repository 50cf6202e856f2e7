package session

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// A saved run is not compressed, so its own size bounds it, and whatever was saved opens.
// These limits are for a file that another program has packed, or that holds the run as text.
var (
	unpackedLimit = sim.SizeLimit{Bytes: 4 << 30, Of: "what a saved run unpacks to"}
	manifestLimit = sim.SizeLimit{Bytes: 64 << 20, Of: "what " + manifestPart + " unpacks to"}
	textLimit     = sim.SizeLimit{Bytes: 256 << 20, Of: "a run that is saved as text"}
)

var errNotSaved = errors.New("it is not a saved run (a preset's name ends in .toml, and a table goes after --data)")

// sizedReader is an open file, or bytes.
type sizedReader interface {
	io.ReaderAt
	Size() int64
}

// savedRun is a saved file that has been read, and whose model has not yet been built.
type savedRun struct {
	manifest
	state []byte
}

func readSaved(source sizedReader) (*savedRun, error) {
	parts, err := openArchive(source)
	if err != nil {
		return nil, err
	}
	description, err := parts.read(manifestPart)
	if err != nil {
		return nil, err
	}
	var run savedRun
	err = json.Unmarshal(description, &run.manifest)
	if run.Version > SaveVersion { // a newer manifest may not even fit, so this comes before its error
		return nil, errNewer("format", run.Version, SaveVersion)
	}
	if err != nil {
		return nil, damaged(err)
	}
	run.migrate()
	for i, file := range run.files() {
		if file.Bytes, err = parts.read(filePart(i)); err != nil {
			return nil, err
		}
	}
	run.state, err = parts.read(statePart)
	return &run, err
}

func errNewer(what string, found, known int) error {
	return fmt.Errorf("it has %s %d, and this Synaptick reads up to %d: open it with a newer one", what, found, known)
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the file is cut off or damaged (%w): copy it again from where it was saved", err)
}

// archive holds the parts of a saved run by name.
type archive map[string]*zip.File

func openArchive(source sizedReader) (archive, error) {
	source, err := zipIn(source)
	if err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(source, source.Size())
	if err != nil {
		return nil, damaged(err)
	}
	parts := archive{}
	var unpacked int64
	for _, part := range reader.File {
		parts[part.Name] = part
		size := int64(min(part.UncompressedSize64, 1<<50))
		unpacked += size
		if unpacked > source.Size() {
			err = unpackedLimit.Check(unpacked)
		}
		if err == nil && part.Name == manifestPart && size > source.Size() {
			err = manifestLimit.Check(size)
		}
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// zipIn returns the zip archive that a file is, or that it holds as text.
func zipIn(source sizedReader) (sizedReader, error) {
	const headSize = 64 << 10 // room for what a shell may print above the text
	head, err := io.ReadAll(io.NewSectionReader(source, 0, min(source.Size(), headSize)))
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("PK")) {
		return source, nil
	}
	head, err = text.Decode(head)
	if err != nil || !bytes.Contains(head, []byte("-----BEGIN "+textLabel)) {
		return nil, errNotSaved
	}
	if err := textLimit.Check(source.Size()); err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.NewSectionReader(source, 0, source.Size()))
	if err == nil {
		content, err = text.Decode(content)
	}
	if err != nil {
		return nil, err
	}
	block, _ := pem.Decode([]byte(text.Typed(string(content))))
	if block == nil {
		return nil, damaged(errors.New("its text is not whole"))
	}
	return bytes.NewReader(block.Bytes), nil
}

func (a archive) read(name string) ([]byte, error) {
	part := a[name]
	if part == nil {
		return nil, fmt.Errorf("it is not a whole saved run: %s is missing", name)
	}
	in, err := part.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer in.Close()
	var content bytes.Buffer
	if part.Method == zip.Store {
		content.Grow(int(part.UncompressedSize64) + bytes.MinRead)
	}
	_, err = content.ReadFrom(in)
	return content.Bytes(), damaged(err)
}
