package sweep

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// lastColumns follow the metrics.
var lastColumns = []string{"status", "ticks", "checksum", "sweep"}

// Log is a sweep's CSV file, with a row for each finished run: its values and seed, then its results.
type Log struct {
	Path string

	file        *os.File
	header      []string
	keyColumns  int
	metrics     []string
	fingerprint string
	rows        map[string][]string // by their key columns
}

// openLog opens the log at path, to continue it, or starts it. A shard has a file of its own beside that one,
// since appending from several machines is not safe; the whole sweep takes in the shards' rows.
func (s *Sweep) openLog(path, fingerprint string, shard Shard) (*Log, error) {
	stem := strings.TrimSuffix(path, ".csv")
	log := &Log{Path: path, metrics: s.metricNames(), fingerprint: fingerprint, rows: map[string][]string{}}
	if shard.Count > 1 {
		log.Path = fmt.Sprintf("%s-%dof%d.csv", stem, shard.Index, shard.Count)
	}
	for _, axis := range s.Axes {
		log.header = append(log.header, text.Cell(axis.Name))
	}
	log.keyColumns = len(log.header) + 1
	log.keepMetricsOf(append([]string{log.Path, path}, shardsOf(path)...))
	log.header = slices.Concat(log.header, []string{"seed"}, log.metrics, lastColumns)

	rows, whole, err := log.read(log.Path)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		log.rows[log.key(row)] = row
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	if whole > 0 {
		err = os.Truncate(log.Path, int64(whole)) // a kill may have left part of a row
	}
	if err == nil {
		log.file, err = os.OpenFile(log.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: name another file with --out", err)
	}
	if whole == 0 {
		err = log.write(log.header)
	}
	if err == nil && shard.Count == 1 {
		err = log.takeShards(path)
	}
	if err != nil {
		log.file.Close()
		return nil, err
	}
	return log, nil
}

// keepMetricsOf takes the metrics from the first file that has rows of this sweep, since a later release may have more.
func (l *Log) keepMetricsOf(paths []string) {
	for _, path := range paths {
		rows, _, _ := readRows(path) // read reports what is wrong with a file
		if len(rows) < 2 {
			continue
		}
		header := rows[0]
		end := len(header) - len(lastColumns)
		isUnknown := func(name string) bool { return !slices.Contains(l.metrics, name) }
		if end >= l.keyColumns && rows[1][len(header)-1] == l.fingerprint && !slices.ContainsFunc(header[l.keyColumns:end], isUnknown) {
			l.metrics = header[l.keyColumns:end]
			return
		}
	}
}

// readRows returns a file's whole rows, the header first, and how many bytes they take.
func readRows(path string) (rows [][]string, whole int, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(content) == 0 {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	whole = bytes.LastIndexByte(content, '\n') + 1
	rows, err = csv.NewReader(bytes.NewReader(content[:whole])).ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, 0, errForeign(path)
	}
	return rows, whole, nil
}

func errForeign(path string) error {
	return fmt.Errorf("%s is not from this sweep, with these settings and data, or has been saved in another form since: "+
		"name another file with --out", path)
}

// read returns a log's results, and how many bytes they and the header take.
func (l *Log) read(path string) (rows [][]string, whole int, err error) {
	rows, whole, err = readRows(path)
	if len(rows) == 0 {
		return nil, 0, err
	}
	foreign := func(row []string) bool { return row[len(row)-1] != l.fingerprint }
	if !slices.Equal(rows[0], l.header) || slices.ContainsFunc(rows[1:], foreign) {
		return nil, 0, errForeign(path)
	}
	return rows[1:], whole, nil
}

var shardName = regexp.MustCompile(`^-\d+of\d+\.csv$`)

// shardsOf returns the files of a log's shards.
func shardsOf(path string) (paths []string) {
	folder, stem := filepath.Split(strings.TrimSuffix(path, ".csv"))
	entries, _ := os.ReadDir(filepath.Clean(folder)) // a folder that is not there yet has none
	for _, entry := range entries {
		if rest, found := strings.CutPrefix(entry.Name(), stem); found && shardName.MatchString(rest) {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}

func (l *Log) takeShards(path string) error {
	for _, shard := range shardsOf(path) {
		rows, _, err := l.read(shard)
		for _, row := range rows {
			err = errors.Join(err, l.add(row))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *Log) key(row []string) string { return fmt.Sprintf("%q", row[:l.keyColumns]) }

func (j job) cells() (cells []string) {
	for _, setting := range j.point {
		cells = append(cells, text.Cell(setting.Value))
	}
	return append(cells, fmt.Sprint(j.seed))
}

func (l *Log) has(j job) bool { return l.rows[l.key(j.cells())] != nil }

func (l *Log) row(j job, s *session.Session) []string {
	result, row := export.ResultOf(s), j.cells()
	for _, name := range l.metrics {
		cell := ""
		if value := result.Metrics[name]; value != nil {
			cell = sim.FormatNumber(*value)
		}
		row = append(row, cell)
	}
	return append(row, result.Status, fmt.Sprint(result.Ticks), result.Checksum, l.fingerprint)
}

func (l *Log) add(row []string) error {
	if l.rows[l.key(row)] != nil {
		return nil
	}
	l.rows[l.key(row)] = row
	return l.write(row)
}

func (l *Log) write(row []string) error { return csv.NewWriter(l.file).WriteAll([][]string{row}) }

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }
