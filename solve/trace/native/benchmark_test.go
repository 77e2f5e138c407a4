package native

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

// BenchmarkRecord runs a compiled search, and decodes its log. The largest reaches recording.MaxSteps.
func BenchmarkRecord(b *testing.B) {
	program := buildFile(b, testBuilder, getTestPath("bfs.cpp"))
	for _, size := range []int{50, 200, 500} {
		b.Run(fmt.Sprintf("%dx%[1]d", size), func(b *testing.B) {
			job := newJob(newOpenMaze(size))
			var r *recording.Recording
			for b.Loop() {
				r = recordJob(b, program, job)
			}
			var statistics runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&statistics)
			b.ReportMetric(float64(statistics.HeapAlloc)/1e6, "retained-MB")
			b.ReportMetric(float64(r.Outcome.CPU.Microseconds())/1e3, "program-CPU-ms")
			b.ReportMetric(float64(len(r.Steps)), "steps")
			b.ReportMetric(float64(len(r.Steps)*b.N)/b.Elapsed().Seconds(), "steps/s")
		})
	}
}

func BenchmarkReplay(b *testing.B) {
	r := recordJob(b, buildFile(b, testBuilder, getTestPath("bfs.cpp")), newJob(newOpenMaze(500)))
	b.Run("random seek", func(b *testing.B) {
		random := rand.New(rand.NewPCG(1, 2))
		for b.Loop() {
			r.Memory.Seek(random.IntN(len(r.Steps)))
		}
	})
	b.Run("seek from end to end", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			r.Memory.Seek(i % 2 * (len(r.Steps) - 1))
		}
	})
	b.Run("accesses of a step", func(b *testing.B) {
		var accesses []recording.Access
		for i := 0; b.Loop(); i++ {
			accesses = r.Memory.AppendAccesses(accesses[:0], i%len(r.Steps))
		}
	})
	b.Run("element", func(b *testing.B) {
		row := readVariable(r, len(r.Steps)-1, "dist").Element(1)
		for i := 0; b.Loop(); i++ {
			row.Element(i % 500).Integer()
		}
	})
}

// BenchmarkBuild has the runtime and the precompiled header in the cache.
func BenchmarkBuild(b *testing.B) {
	source, editCount := strings.Join(readLines(b, getTestPath("bfs.cpp")), "\n"), 0
	build := func(isEdited bool) {
		if isEdited {
			editCount++
		}
		program := toolchain.Program{Path: "bfs.cpp", Source: fmt.Sprintf("%s\nint edit = %d;", source, editCount)}
		if _, err := Build(b.Context(), testBuilder, program); err != nil {
			b.Fatal(err)
		}
	}
	build(true)
	build(true)
	for _, isEdited := range []bool{true, false} {
		b.Run(fmt.Sprint("edited=", isEdited), func(b *testing.B) {
			for b.Loop() {
				build(isEdited)
			}
		})
	}
}
