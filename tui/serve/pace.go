package serve

import (
	"sync"
	"time"
)

const (
	// portionTime is how long one portion of a screen may keep the link busy, and so how long a key's answer waits behind it.
	portionTime = 90 * time.Millisecond
	// packetBytes is about what SSH adds to a write, or takes to ask for a receipt.
	packetBytes = 64
	// receiptBytes is the least that is worth a receipt.
	receiptBytes = 256
	// jitter is the delay of a receipt that says nothing of the link's rate.
	jitter = 25 * time.Millisecond
	// fullRate is bytes a second at which every screen goes whole.
	fullRate = 4 << 20
)

// pace measures a link by receipts, and says how much it can carry. SSH and TCP would buffer megabytes,
// which on a slow link is minutes of old frames.
type pace struct {
	receipt func() // returns once the client has had all that was written

	mu        sync.Mutex
	rate      float64       // bytes a second
	roundTrip time.Duration // the shortest
	free      time.Time     // when the link will have carried what it has been given
	unasked   int           // bytes since the last request for a receipt
	since     time.Time     // when the first of those was written
	asked     time.Time     // for the receipt that is awaited, or zero
	answered  chan struct{} // is closed by that receipt
	filled    bool          // a portion has used its room since the last
}

// newPace times an empty round trip first.
func newPace(receipt func()) *pace {
	p := &pace{receipt: receipt, rate: fullRate}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ask()
	return p
}

func (p *pace) wrote(bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if p.unasked == 0 {
		p.since = now
	}
	p.filled = p.filled || bytes >= p.portion()/2
	p.unasked += bytes + packetBytes
	p.free = later(p.free, now).Add(p.timeFor(bytes + packetBytes))
	if p.asked.IsZero() && p.unasked >= receiptBytes {
		p.ask()
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (p *pace) timeFor(bytes int) time.Duration {
	return time.Duration(float64(bytes) / p.rate * float64(time.Second))
}

// ask requests a receipt for the unasked bytes. The caller holds the lock.
func (p *pace) ask() {
	bytes, start := p.unasked+packetBytes, p.since
	p.unasked = 0
	p.asked = time.Now()
	p.answered = make(chan struct{})
	go func() {
		p.receipt()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.measure(bytes, start)
		p.asked = time.Time{}
		close(p.answered)
		if p.unasked >= receiptBytes {
			p.ask()
		}
	}()
}

// measure takes the receipt for some bytes, which the link could begin on at start.
func (p *pace) measure(bytes int, start time.Time) {
	now := time.Now()
	if wait := now.Sub(p.asked); start.IsZero() || wait < p.roundTrip {
		p.roundTrip = wait
	}
	carried := now.Add(-p.roundTrip) // when the link had sent the last of them
	seen := float64(bytes) / max(carried.Sub(start), time.Millisecond).Seconds()
	switch queued := carried.Sub(p.asked); {
	case start.IsZero():
	case queued > 2*portionTime:
		p.rate = seen
	case queued > jitter:
		p.rate = min(max(seen, p.rate/2), 2*p.rate)
	case p.filled:
		p.rate = min(max(seen, 1.25*p.rate), 2*p.rate)
	default:
		p.rate = min(max(seen, p.rate), 2*p.rate)
	}
	p.rate = min(p.rate, fullRate)
	p.filled = false
	p.since = later(p.since, carried)
	p.free = p.since.Add(p.timeFor(p.unasked))
}

func (p *pace) portion() int {
	return max(int(p.rate*portionTime.Seconds())-2*packetBytes, packetBytes)
}

// room waits until the link has carried what it was given, and returns the bytes of the next portion.
// A distant client is not waited for, as long as its receipts come in time.
func (p *pace) room() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.asked.IsZero() {
		var free <-chan time.Time
		if overdue := time.Since(p.asked) > p.roundTrip+portionTime; !overdue {
			if !time.Now().Before(p.free) {
				break
			}
			free = time.After(time.Until(p.free))
		}
		answered := p.answered
		p.mu.Unlock()
		select {
		case <-answered:
		case <-free:
		}
		p.mu.Lock()
	}
	return p.portion()
}
