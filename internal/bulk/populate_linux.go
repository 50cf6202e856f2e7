package bulk

import "golang.org/x/sys/unix"

func populate(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) // where it is refused, each page comes when it is first used
}
