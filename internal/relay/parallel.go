package relay

import "sync"

// InParallel shares the numbers below n among workers, and waits for them.
func InParallel(n, workers int, work func(worker, from, to int)) {
	var others sync.WaitGroup
	var failure Panic
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { failure.Guard(func() { work(worker, worker*n/workers, (worker+1)*n/workers) }) })
	}
	work(0, 0, n/workers)
	others.Wait()
	failure.Raise()
}
