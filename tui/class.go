package tui

import (
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui/draw"
)

// Class is what a served app knows of its classroom. Its functions are called from any goroutine.
type Class struct {
	Student Student // a student has this
	Follow  bool    // from the start
	Code    string  // that gets their place back
	Teacher Teacher // the teacher has this

	Locked  func() bool      // the solutions are
	Opened  func(run string) // is told which run the user has open
	Changed <-chan struct{}  // something that the screen shows of the class has
}

// Student is what a student can do in the class.
type Student interface {
	// Teacher returns the teacher's runs, for following.
	Teacher() (*runner.Runner, *lesson.Progress, error)
	// Withheld returns why the teacher's run may not be seen just now, or "". Their place is nil outside a lesson.
	Withheld(theirs *lesson.Place) string
	// Witness records that the student has seen the solutions of some tasks on the teacher's screen.
	Witness(l *lesson.Lesson, tasks []lesson.TaskID)
	Follow(following bool)
	RaiseHand(up bool)
	Notices() Notices
	// Show gives the teacher who is watching a frame, which nothing may change afterwards.
	Show(screen draw.Canvas)
}

// Notices are what the class has to tell a student.
type Notices struct {
	News            string // given only once
	HandUp, Watched bool
	Recalled        bool // from following, to their own run
}

func (b *board) isLocked() bool { return b.options.Class.Locked != nil && b.options.Class.Locked() }

// showClass opens the teacher's roster, or tells a student their resume code.
func (b *board) showClass() {
	switch class := b.options.Class; {
	case class.Teacher != nil:
		b.toggleRoster(class.Teacher)
	case class.Code == "":
		b.say("c shows the class to its teacher, and a resume code to a student who has one", problem)
	case b.notices.Watched:
		b.say("Your resume code stays hidden while the teacher watches, since that may be on the projector.", problem)
	default:
		b.say("Your resume code is "+class.Code+". Keep it to yourself; any key hides it.", news)
	}
}

func (b *board) toggleHand() {
	switch student := b.options.Class.Student; {
	case student == nil:
		b.say("H raises a student's hand, in a class that synaptick serve holds", problem)
	case b.notices.HandUp:
		student.RaiseHand(false)
		b.say("Your hand is down.", news)
	default:
		student.RaiseHand(true)
		b.say("Your hand is up, and the teacher sees it. H lowers it.", news)
	}
}

// exchangeNotices tells the class which run is open, and takes its notices.
func (b *board) exchangeNotices() {
	class := b.options.Class
	if class.Opened != nil && !b.following && !b.activity.Busy {
		class.Opened(b.session().Setup().Preset)
	}
	if class.Student == nil {
		return
	}
	before := b.notices
	b.notices = class.Student.Notices()
	if b.notices.Watched && !before.Watched { // which also takes a resume code off the screen
		b.say("The teacher is looking at your screen.", news)
	}
	if b.notices.News != "" {
		b.say(b.notices.News, news)
	}
}

// paintClass is the last stroke of a frame: the screen that the teacher watches, or the sign that they are watching this one.
func (b *board) paintClass(c draw.Canvas) {
	switch class := b.options.Class; {
	case class.Teacher != nil:
		b.paintWatched(class.Teacher, c)
	case b.notices.Watched:
		c.Right(c.W, c.H-1, " THE TEACHER IS WATCHING ", c.Warn.With(draw.Reverse|draw.Bold))
		class.Student.Show(c)
	}
}
