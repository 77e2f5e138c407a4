package native

import (
	"math/rand/v2"
	"slices"
	"testing"

	"boardlab/solve/sandbox"
	"boardlab/solve/trace/recording"
)

func TestCorruptLogNeverPanics(t *testing.T) {
	program := buildFile(t, testBuilder, getTestPath("containers.cpp")).(*recorder)
	log := recordJob(t, program, newJob(testInput)).Memory.(*memory).log
	var offsets []int
	for offset := 0; offset < len(log); _, offset = readRecord(log, offset) {
		offsets = append(offsets, offset)
	}
	random, errorCount := rand.New(rand.NewPCG(1, 2)), 0
	const trialCount = 100
	for trial := range trialCount {
		corrupt := slices.Clone(log)
		for range 1 + trial {
			offset := offsets[random.IntN(len(offsets))]
			r, nextOffset := readRecord(log, offset)
			if trial%2 == 0 {
				corrupt[offset+random.IntN(recordHeaderBytes)] = byte(random.IntN(recordStore + 1))
				break
			}
			if r.hasDifference() { // the log stays well-formed, and the containers do not
				corrupt[nextOffset-1-random.IntN(len(r.payload))] = byte(random.Uint32())
			}
		}
		if trial%10 == 0 {
			corrupt = corrupt[:random.IntN(len(corrupt))]
		}
		r, err := decodeLog(program.binary, sandbox.Outcome{Log: corrupt})
		if err != nil {
			errorCount++
		} else if len(r.Steps) > 0 {
			for step := range r.Steps {
				r.Memory.AppendAccesses(nil, step)
			}
			visitVariables(r, len(r.Steps)-1, func(_ string, scalar recording.Value) { formatValue(scalar, 0) })
		}
	}
	if errorCount == 0 || errorCount > trialCount/2 {
		t.Errorf("%d of %d corrupt logs were rejected", errorCount, trialCount)
	}
}

func TestSeekInAnyOrder(t *testing.T) {
	const size = 80
	r := recordJob(t, buildFile(t, testBuilder, getTestPath("bfs.cpp")), newJob(newOpenMaze(size)))
	getChecksum := func(step int) (checksum int64) {
		visitVariables(r, step, func(_ string, scalar recording.Value) { checksum = checksum*31 + scalar.Integer() })
		return checksum
	}
	const interval = summaryStepCount / 3 // too short for a summary
	var checksums []int64
	for step := 0; step < len(r.Steps); step += interval {
		checksums = append(checksums, getChecksum(step))
	}
	if len(r.Steps) < 3*summaryStepCount || readVariable(r, len(r.Steps)-1, "dist").Element(size-1).Element(size-1).Integer() != 2*size-2 {
		t.Fatalf("%d steps do not end in the expected distances", len(r.Steps))
	}
	for _, index := range rand.New(rand.NewPCG(3, 4)).Perm(len(checksums)) {
		if getChecksum(index*interval) != checksums[index] {
			t.Errorf("the state after step %d differs", index*interval)
		}
	}
}
