package surveybench

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/synaptick/synaptick/bench/synth"
)

// input is data of any size, in the forms in which people save it. The plain form is "".
type input struct {
	name, extension string
	write           func(path string, size int, form string) error
}

var (
	tableInput    = &input{"table", ".csv", asFile(formedTable)}
	samplesInput  = &input{"samples", ".csv", asFile(formedSamples)}
	pulsesInput   = &input{"pulses", ".csv", asFile(formedPulses)}
	patternsInput = &input{"patterns", ".tsv", asFile(func(rows int, _ string) ([]byte, error) { return patternTable(rows), nil })}
	pictureInput  = &input{"picture", ".png", asFile(formedPicture)}
	soundsInput   = &input{"sounds", "", writeSounds}
	picturesInput = &input{"pictures", "", writePictures}
)

func (in *input) fileName(size int, form string) string {
	if strings.Contains(form, ".") {
		return fmt.Sprint(in.name, size, form)
	}
	return fmt.Sprint(in.name, size, form, in.extension)
}

func (in *input) writeOnce(path string, size int, form string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return in.write(path, size, form)
}

func asFile(content func(size int, form string) ([]byte, error)) func(string, int, string) error {
	return func(path string, size int, form string) error {
		file, err := content(size, form)
		if err != nil {
			return err
		}
		return os.WriteFile(path, file, 0o666)
	}
}

// rewrite edits the cells of each row of a plain table. The header is row 0.
func rewrite(table []byte, edit func(row int, cells []string) []string) (edited []byte) {
	for row, line := range strings.Fields(string(table)) {
		edited = fmt.Appendln(edited, strings.Join(edit(row, strings.Split(line, ",")), ","))
	}
	return edited
}

// withColumn puts a column before the others.
func withColumn(table []byte, name string, cell func(row int) string) []byte {
	return rewrite(table, func(row int, cells []string) []string {
		if row == 0 {
			return append([]string{name}, cells...)
		}
		return append([]string{cell(row - 1)}, cells...)
	})
}

// withCells replaces about one cell in every so many. It spares the first column if there are only two, and otherwise the last.
func withCells(table []byte, every int, text string) []byte {
	random := rand.New(rand.NewPCG(5, 5))
	return rewrite(table, func(row int, cells []string) []string {
		column := random.IntN(len(cells) - 1)
		if len(cells) == 2 {
			column = 1
		}
		if row > 0 && random.IntN(every) < len(cells) {
			cells[column] = text
		}
		return cells
	})
}

func formedTable(rows int, form string) ([]byte, error) {
	table := classTable(rows)
	switch form {
	case "gaps":
		return withCells(table, 30, "NA"), nil
	case "wild":
		return withCells(table, 3000, "1e12"), nil
	case "faults":
		return withCells(table, 300, "5 kg"), nil
	case "semicolons":
		return []byte(strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n").Replace(string(table))), nil
	case "quoted":
		return rewrite(table, func(_ int, cells []string) []string { return []string{`"` + strings.Join(cells, `","`) + `"`} }), nil
	case "utf16":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(table)
	case "names":
		return withColumn(table, "name", func(row int) string { return fmt.Sprintf("Subject no %x", row*7919) }), nil
	case "words":
		return withColumn(table, "site", func(row int) string { return fmt.Sprintf("site-%c", 'a'+row*row%13) }), nil
	case "times":
		return withColumn(table, "time", func(row int) string { return time.Unix(int64(1.7e9+row), 0).UTC().Format(time.DateTime) }), nil
	case "series": // long stretches of one class
		return rewrite(table, func(row int, cells []string) []string {
			if row > 0 {
				cells[len(cells)-1] = fmt.Sprint("c", row/256%4)
			}
			return cells
		}), nil
	case ".csv.gz":
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := packer.Write(table)
		err = errors.Join(err, packer.Close())
		return packed.Bytes(), err
	}
	return table, nil
}

func formedSamples(rows int, form string) ([]byte, error) {
	table := synapseTable(rows)
	if form == "gaps" {
		return withCells(table, 100, ""), nil
	}
	return grouped(table, form, rows/50), nil
}

// grouped adds the column that a form is named after. A sweep or a cell has so many rows.
func grouped(table []byte, form string, rows int) []byte {
	switch form {
	case "sweep", "cell":
		return withColumn(table, form, func(row int) string { return fmt.Sprint(row / rows) })
	case "sem":
		return withColumn(table, form, func(row int) string { return fmt.Sprint(0.1 + float64(row%4)/8) })
	}
	return table
}

// formedPulses has trains of ten pulses at four frequencies in turn, from a synapse that facilitates and depresses.
func formedPulses(rows int, form string) ([]byte, error) {
	const pulses, frequencies = 10, 4
	random := rand.New(rand.NewPCG(6, 6))
	table := []byte("train,time_ms,amplitude\n")
	for train := range rows / pulses {
		interval := float64(int(20) << (train % frequencies))
		release, resources := 0.2, 1.0
		for pulse := range pulses {
			table = fmt.Appendf(table, "t%d,%g,%.4f\n", train, float64(pulse)*interval, 5*release*resources+0.05*random.NormFloat64())
			resources = 1 - (1-resources*(1-release))*math.Exp(-interval/60)
			release = 0.2 + (release+0.2*(1-release)-0.2)*math.Exp(-interval/300)
		}
	}
	return grouped(table, form, pulses*frequencies*10), nil
}

func formedPicture(side int, form string) ([]byte, error) {
	return synth.Encode(synth.Photograph(side, side*3/4, 0), strings.TrimPrefix(cmp.Or(form, "png"), "."))
}

const (
	classes     = 4
	pictureSide = 64
	clipFrames  = 16000
)

// writeClasses fills a subfolder for each class, and zips them if the path ends so.
func writeClasses(path string, count int, extension string, content func(i int) ([]byte, error)) error {
	folder := strings.TrimSuffix(path, ".zip") + ".files"
	for i := range count {
		name := filepath.Join(folder, fmt.Sprint("class", i%classes), fmt.Sprint(i, extension))
		file, err := content(i)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, file, 0o666)); err != nil {
			return err
		}
	}
	if !strings.HasSuffix(path, ".zip") {
		return os.Rename(folder, path)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	return errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), os.WriteFile(path, packed.Bytes(), 0o666), os.RemoveAll(folder))
}

func writePictures(path string, count int, form string) error {
	format := strings.TrimPrefix(form, ".")
	if format == "" || format == "zip" {
		format = "png"
	}
	return writeClasses(path, count, "."+format, func(i int) ([]byte, error) {
		return synth.Encode(synth.Photograph(pictureSide, pictureSide, i), format)
	})
}

// writeSounds writes as many samples in every form as so many plain clips have.
func writeSounds(path string, clips int, form string) error {
	sound := synth.Sound{Frames: clipFrames, Rate: 16000, Channels: 1, Bits: 16}
	switch form {
	case "8bit":
		sound.Bits = 8
	case "24bit":
		sound.Bits = 24
	case "float":
		sound.Bits = 32
	case "stereo":
		sound.Channels = 2
		sound.Frames /= 2
	case "44kHz":
		sound.Rate = 44100
	case "long":
		sound.Frames = clipFrames * clips / (2 * classes)
		clips = 2 * classes
	}
	random := rand.New(rand.NewPCG(7, 7))
	return writeClasses(path, clips, ".wav", func(i int) ([]byte, error) {
		sound.Hertz = float64(300 * (1 + i%classes))
		return sound.WAV(random), nil
	})
}
