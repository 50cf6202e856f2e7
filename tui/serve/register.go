package serve

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/internal/text"
)

// nameKey is the same for names that a teacher would read as one: "Ann Lee", "ann.lee" and "ANNLEE".
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(name)))
}

// freeName returns the name, or "ann (2)" if that is taken.
func freeName(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[nameKey(free)]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

// whose returns the member that a client has proved to be, or nil. The caller holds the lock.
func (r *room) whose(id identity) *member {
	return r.first(func(m *member) bool { return m.ID == id.member || id.key != "" && m.Key == id.key })
}

// find is whose, for a caller without the lock.
func (r *room) find(id identity) *member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.whose(id)
}

func (m *member) isExpendable() bool { return m.occupant == nil && !m.isTeacher() && !m.HasMarks() }

// holderOf returns the ID of the member whom a resume code admits, or "". It looks at every one either way.
func (r *room) holderOf(code string) (id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.members {
		if sameCode(code, m.Code) && m.Code != "" {
			id = m.ID
		}
	}
	return id
}

// enrol adds a member, and returns those who have been struck off to make way. The caller holds the lock.
func (r *room) enrol(id identity) (m *member, struck []*member, err error) {
	strike := func(suits func(*member) bool) {
		for m := r.first(suits); m != nil; m = r.first(suits) {
			r.strikeOff(m)
			struck = append(struck, m)
		}
	}
	strike(func(m *member) bool {
		return m.isExpendable() && !m.hasWork() && nameKey(m.Name) == nameKey(id.name)
	})
	taken := map[string]bool{}
	for _, other := range r.members {
		taken[nameKey(other.Name)] = true
	}
	m = &member{Student: gradebook.Student{ID: strings.ToLower(rand.Text()[:16]), Name: id.name, Key: id.key}}
	switch {
	case id.isTeacher():
		m.ID = gradebook.TeacherID
	case len(r.members) >= mostMembers:
		return nil, struck, fmt.Errorf("the gradebook has %d students: ask the teacher to start another", mostMembers)
	case id.key != "":
		for fingerprint, key := range r.Keys { // a key without a name of its own cannot borrow another's
			taken[nameKey(key.Name)] = taken[nameKey(key.Name)] || fingerprint != id.key && r.Keys[id.key].Name == ""
		}
		taken[TeacherName] = true
		m.Name = freeName(id.name, taken)
	case taken[nameKey(id.name)] || nameKey(id.name) == TeacherName:
		return nil, struck, fmt.Errorf(nameTaken, id.name)
	default:
		m.Code = newCode(privateGroups)
	}
	// The least used makes way, so one who connects over and over pushes out only their own.
	spare := slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return !m.isExpendable() })
	if len(spare) >= mostUnmarked(r.Clients) {
		least := slices.MinFunc(spare, func(a, b *member) int { return cmp.Compare(a.Inputs, b.Inputs) })
		strike(func(m *member) bool { return m == least })
	}
	r.members = append(r.members, m)
	return m, struck, nil
}

const nameTaken = `the name %s is taken in this class.
If it is yours, connect again, and give your resume code in place of the passcode. The teacher can give you a new code.
If it is not, connect with a name of your own before the @`

// strikeOff takes a member from the room. The caller holds the lock, and afterwards calls erase.
func (r *room) strikeOff(m *member) {
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.wakeTeacher()
}

// erase ends a member's runs, and deletes them and the record.
func (r *room) erase(m *member) {
	m.moving.Lock()
	defer m.moving.Unlock()
	if s := m.seat.Swap(nil); s != nil {
		s.end()
	}
	if err := r.Book.Remove(m.ID); err != nil {
		r.log.Print(err)
	}
}

// named finds a student for the teacher.
func (r *room) named(name string) (*member, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var known []string
	for _, m := range r.members {
		if m.isTeacher() {
			continue
		}
		if nameKey(m.Name) == nameKey(name) {
			return m, nil
		}
		known = append(known, m.Name)
	}
	return nil, text.Unknown("student", name, known)
}

var errNewCode = errors.New("the teacher has replaced your resume code")

// renewCode gives a student a new resume code. The old one expires, and whoever has used it is sent away.
func (r *room) renewCode(m *member) (string, error) {
	code, now := newCode(privateGroups), time.Now()
	err := r.amend(m, func(s *gradebook.Student) {
		s.Code = code
		s.Seen = now
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil && m.occupant != nil {
		m.occupant.sendAway(errNewCode)
	}
	return code, err
}

// forget deletes a student's marks and runs, and frees their name.
func (r *room) forget(m *member) {
	r.mu.Lock()
	r.strikeOff(m)
	if m.occupant != nil {
		m.occupant.sendAway(errors.New("the teacher has deleted your marks and runs"))
	}
	r.mu.Unlock()
	r.erase(m)
}
