package memory

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// CollectFrom puts off the first collection until the program holds some megabytes, and collects at a percentage of growth
// from then on. Left alone, Go collects at every doubling from 4 MB, just while a program is starting. Only the first call counts.
func CollectFrom(megabytes int64, percent int) {
	paced.Do(func() {
		debug.SetGCPercent(-1)
		runtime.AddCleanup(new([64]byte), func(limit int64) {
			debug.SetGCPercent(percent)
			debug.SetMemoryLimit(limit)
		}, debug.SetMemoryLimit(megabytes<<20))
	})
}

var paced sync.Once
