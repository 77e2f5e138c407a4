package search

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"testing"
	"time"

	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/solve/generate"
	"boardlab/solve/kinds/match3"
)

func newMatch3Problem(maxSide int) *model.Problem {
	side := model.Range{Min: 1, Max: maxSide}
	return match3.Kind.Problem(model.ProblemConfig{Limits: model.Limits{model.RowsKey: side, model.ColsKey: side}})
}

func TestThePoolRegeneratesLargeBoards(t *testing.T) {
	pool, regeneratedCount := test.Must(NewPool(t.Context(), newMatch3Problem(200).NewDocument()))(t), 0
	for _, c := range pool.candidates {
		test.Equal(t, "holds its boards", c.boards != nil, c.bytes <= maxHeldBytes)
		if c.boards == nil {
			again := pool.measureCandidate(t.Context(), poolCandidate{boards: test.Must(c.getBoards())(t)})
			test.Equal(t, "the same size and edge cases", again.bytes == c.bytes && slices.Equal(again.edgeCases, c.edgeCases), true)
			regeneratedCount++
		}
	}
	test.Equal(t, "some are regenerated", regeneratedCount > 0, true)
}

// measurePeakHeap returns the most heap that was in use, garbage included, at any millisecond while run ran.
func measurePeakHeap(run func()) (peakBytes uint64) {
	runtime.GC()
	done, samples := make(chan struct{}), []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	var sampler sync.WaitGroup
	sampler.Go(func() {
		for ticks := time.Tick(time.Millisecond); ; {
			metrics.Read(samples)
			peakBytes = max(peakBytes, samples[0].Value.Uint64())
			select {
			case <-done:
				return
			case <-ticks:
			}
		}
	})
	run()
	close(done)
	sampler.Wait()
	return peakBytes
}

// BenchmarkMistakes does the work of the mistakes command on tests of 1 MB each. Its time should be linear in their
// number, and its peak heap at most three times the input plus 100 MB.
func BenchmarkMistakes(b *testing.B) {
	const side = 700
	for _, testCount := range []int{9, 90} {
		b.Run(fmt.Sprint("tests=", testCount), func(b *testing.B) {
			p := newMatch3Problem(side).NewDocument()
			batch := generate.Batch{Like: p, Generator: p.Problem.RuleSet.Generators[0], Asked: generate.NewSizeLimits(geom.Size{Rows: side, Cols: side}), Count: testCount}
			p = p.WithBoards(test.Must(batch.Generate(b.Context()))(b)...)
			peakBytes := measurePeakHeap(func() {
				for b.Loop() {
					pool := test.Must(NewPool(b.Context(), p))(b)
					test.Must(MeasureCoverage(b.Context(), p, Coverage{}))(b)
					test.Must(MeasureEdgeCases(b.Context(), p, pool.ListEdgeCases()))(b)
				}
			})
			b.ReportMetric(float64(testCount*generate.GetInputLength(p.FindTest(0)))/1e6, "input-MB")
			b.ReportMetric(float64(peakBytes)/1e6, "peak-heap-MB")
		})
	}
}
