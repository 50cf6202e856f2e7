package bulk

import "golang.org/x/sys/unix"

func askForHugePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // a refusal leaves small pages, which are only slower
}
