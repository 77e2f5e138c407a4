// Package memory hands out large blocks quickly.
package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Bytes is make for a block that is about to be filled. It asks for huge pages, since being given 4 KB at a time takes
// longer than reading a judge's input does.
func Bytes(length int) []byte {
	const hugePage = 2 << 20
	if length < hugePage/2 {
		return make([]byte, length)
	}
	whole := (length + hugePage - 1) / hugePage * hugePage
	block := make([]byte, whole+hugePage)
	block = block[-uintptr(unsafe.Pointer(&block[0]))%hugePage:][:whole]
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // only a hint
	return block[:length]
}
