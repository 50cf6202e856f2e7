//go:build unix

package cli

import (
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// underJobControl reports whether a shell stands ready to take the terminal if this process stops, and to start it again.
// Without one, as under "ssh -t host synaptick", the process is in the session's first group, which cannot be stopped.
func underJobControl() bool {
	session, err := unix.Getsid(0)
	return err == nil && session != syscall.Getpgrp() && !signal.Ignored(syscall.SIGTSTP)
}
