package session

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// Keeper saves a workspace's runs in the background, so that no ending loses more than the last few seconds.
type Keeper struct {
	store func(*Copy) error
	due   time.Time // belongs to the workspace's goroutine

	mu       sync.Mutex
	idle     sync.Cond
	writing  bool
	queue    []*Copy          // the latest copy of each run, oldest first
	failed   []*Copy          // to be tried again
	failures map[string]error // by run
}

// NewKeeper returns a keeper that calls store, one call at a time, to put a copy in the place of its run's last one.
func NewKeeper(store func(*Copy) error) *Keeper {
	k := &Keeper{store: store, due: time.Now().Add(KeepPeriod), failures: map[string]error{}}
	k.idle.L = &k.mu
	return k
}

// take queues some copies, after those that have failed before.
func (k *Keeper) take(copies ...*Copy) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.queue = append(k.failed, k.queue...)
	k.failed = nil
	for _, c := range copies {
		k.queue = append(slices.DeleteFunc(k.queue, c.isOfSameRun), c)
	}
	if !k.writing {
		k.writing = true
		go k.writeQueue()
	}
}

func (c *Copy) isOfSameRun(other *Copy) bool { return c.Run == other.Run }

func (k *Keeper) writeQueue() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for len(k.queue) > 0 {
		c := k.queue[0]
		k.queue = slices.Delete(k.queue, 0, 1)
		k.mu.Unlock()
		err := k.write(c)
		k.mu.Lock()
		delete(k.failures, c.Run)
		if err != nil && !slices.ContainsFunc(k.queue, c.isOfSameRun) {
			k.failed = append(k.failed, c)
			k.failures[c.Run] = fmt.Errorf("%s could not be saved: %w", c.Preset, err)
		}
	}
	k.writing = false
	k.idle.Broadcast()
}

func (k *Keeper) write(c *Copy) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
	}()
	return k.store(c)
}

func (k *Keeper) isWriting() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.writing
}

func (k *Keeper) noteFailure(run string, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.failures[run] = err
}

// Err returns why runs are unsaved, if the last try failed for any.
func (k *Keeper) Err() (err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, run := range slices.Sorted(maps.Keys(k.failures)) {
		err = errors.Join(err, k.failures[run])
	}
	return err
}

// Flush tries once more what has failed, waits until everything has been written, and returns Err.
func (k *Keeper) Flush() error {
	k.take()
	k.mu.Lock()
	for k.writing {
		k.idle.Wait()
	}
	k.mu.Unlock()
	return k.Err()
}
