// Package gradebook keeps students' marks and runs in a folder, so that no crash loses one that has been acknowledged.
package gradebook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/synaptick/synaptick/sim/lesson"
)

// TeacherID is the record of the teacher's own runs and lessons, which is in no export.
const TeacherID = "teacher"

const (
	storeFile = "gradebook.db"
	claimFile = "serving.lock"
	// turnTime is how long to wait for another program to finish with the store.
	turnTime = 10 * time.Second
)

var (
	studentsBucket = []byte("students")
	settingsBucket = []byte("settings")
	lockedKey      = []byte("solutions locked")
)

// Student is one person's record.
type Student struct {
	ID   string // also names the folder of their runs
	Name string
	// One of these proves who they are: the fingerprint of a public key, or a resume code.
	Key, Code string

	Inputs int       // keys and clicks, ever
	Seen   time.Time // when they last came, went or were marked
	Run    string    // the preset or lesson that they have open
	Sheets []lesson.Sheet
}

// Put takes a lesson's latest sheet, which then comes last. It leaves the old slice as it was.
func (s *Student) Put(sheet lesson.Sheet) {
	s.Sheets = slices.Clone(s.Sheets)
	if i := slices.IndexFunc(s.Sheets, func(old lesson.Sheet) bool { return old.Lesson == sheet.Lesson }); i >= 0 {
		sheet = sheet.Over(s.Sheets[i])
		s.Sheets = slices.Delete(s.Sheets, i, i+1)
	}
	s.Sheets = append(s.Sheets, sheet)
}

// HasMarks reports whether the student has tried any task.
func (s Student) HasMarks() bool { return slices.ContainsFunc(s.Sheets, lesson.Sheet.HasWork) }

// Book is a gradebook's folder. Any goroutine may use it. The store is open only while it is in use,
// so that another program can read it meanwhile.
type Book struct {
	Folder string

	mu    sync.Mutex
	store *bolt.DB
	users int
}

// Exists reports whether anything has been written.
func (b *Book) Exists() bool {
	_, err := os.Stat(filepath.Join(b.Folder, storeFile))
	return err == nil
}

func (b *Book) open(name string, wait time.Duration) (*bolt.DB, error) {
	if err := os.MkdirAll(b.Folder, 0o700); err != nil {
		return nil, err
	}
	return bolt.Open(filepath.Join(b.Folder, name), 0o600, &bolt.Options{Timeout: wait})
}

// Claim keeps a second server from the book, until release is called or the process ends.
func (b *Book) Claim() (release func() error, err error) {
	lock, err := b.open(claimFile, time.Millisecond)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("another server has the gradebook in %s: stop it, or give this one its own with --gradebook", b.Folder)
	} else if err != nil {
		return nil, b.blame(err)
	}
	return lock.Close, nil
}

func (b *Book) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the gradebook in %s: %w", b.Folder, err)
}

func (b *Book) use(work func(*bolt.DB) error) (err error) {
	b.mu.Lock()
	if b.users == 0 {
		if b.store, err = b.open(storeFile, turnTime); err != nil {
			b.mu.Unlock()
			return b.blame(err)
		}
		b.store.MaxBatchDelay = time.Millisecond
	}
	b.users++
	store := b.store
	b.mu.Unlock()
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.users--
		if b.users == 0 {
			err = errors.Join(err, store.Close())
		}
	}()
	return b.blame(work(store))
}

// write returns once a change is on the disk. Changes that come together share one flush, so work may run twice.
func (b *Book) write(bucket []byte, work func(*bolt.Bucket) error) error {
	return b.use(func(store *bolt.DB) error {
		return store.Batch(func(tx *bolt.Tx) error {
			records, err := tx.CreateBucketIfNotExists(bucket)
			if err != nil {
				return err
			}
			return work(records)
		})
	})
}

// read does nothing if the bucket has never been written.
func (b *Book) read(bucket []byte, work func(*bolt.Bucket) error) error {
	if !b.Exists() {
		return nil
	}
	return b.use(func(store *bolt.DB) error {
		return store.View(func(tx *bolt.Tx) error {
			if records := tx.Bucket(bucket); records != nil {
				return work(records)
			}
			return nil
		})
	})
}

// Students returns every record, by name.
func (b *Book) Students() (students []Student, err error) {
	err = b.read(studentsBucket, func(records *bolt.Bucket) error {
		return records.ForEach(func(_, record []byte) error {
			students = append(students, Student{})
			return json.Unmarshal(record, &students[len(students)-1])
		})
	})
	slices.SortFunc(students, func(x, y Student) int { return cmp.Compare(strings.ToLower(x.Name), strings.ToLower(y.Name)) })
	return students, err
}

// Update changes a record, or makes it. Change may be called more than once.
func (b *Book) Update(id string, change func(*Student)) error {
	return b.write(studentsBucket, func(records *bolt.Bucket) error {
		student := Student{ID: id}
		if record := records.Get([]byte(id)); record != nil {
			if err := json.Unmarshal(record, &student); err != nil {
				return err
			}
		}
		change(&student)
		record, err := json.Marshal(student)
		if err != nil {
			return err
		}
		return records.Put([]byte(id), record)
	})
}

// Refit brings everyone's sheets up to date with lessons that may have been rewritten.
func (b *Book) Refit(lessons []*lesson.Lesson) error {
	students, err := b.Students()
	for _, student := range students {
		sheets := slices.Clone(student.Sheets)
		for i, stored := range sheets {
			if l, unknown := lesson.Find(lessons, stored.Lesson); unknown == nil {
				sheets[i] = l.Fit(stored).Over(stored)
			}
			if sheets[i].Step != stored.Step {
				sheets[i].Renumbered = time.Now()
			}
		}
		if err == nil && !reflect.DeepEqual(sheets, student.Sheets) {
			err = b.Update(student.ID, func(s *Student) { s.Sheets = sheets })
		}
	}
	return err
}

// Remove deletes a student's record and runs.
func (b *Book) Remove(id string) error {
	if err := b.write(studentsBucket, func(records *bolt.Bucket) error { return records.Delete([]byte(id)) }); err != nil {
		return err
	}
	return os.RemoveAll(string(b.Locker(id)))
}

// Locked reports whether the teacher has locked the solutions.
func (b *Book) Locked() (locked bool, err error) {
	err = b.read(settingsBucket, func(settings *bolt.Bucket) error {
		locked = string(settings.Get(lockedKey)) == "true"
		return nil
	})
	return locked, err
}

// SetLocked locks the solutions, or unlocks them.
func (b *Book) SetLocked(locked bool) error {
	return b.write(settingsBucket, func(settings *bolt.Bucket) error { return settings.Put(lockedKey, fmt.Append(nil, locked)) })
}
