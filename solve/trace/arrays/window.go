package arrays

import (
	"boardlab/model/geom"
	"boardlab/solve/trace/recording"
)

// window is the part of each array that is followed: programs declare arrays for the largest input, and use a corner.
type window struct{ shortSide, longSide int }

// newWindow returns a window that holds a board of some size, padded or transposed.
func newWindow(size geom.Size) window {
	const margin, minSide = 6, 24
	return window{max(min(size.Rows, size.Cols)+margin, minSide), max(max(size.Rows, size.Cols)+margin, minSide)}
}

// getLength returns how many elements to follow of a sequence, which has rank subscripts before it and the first of them firstIndex.
func (w window) getLength(sequence recording.Value, rank int, firstIndex int32) int {
	const maxCubeSide, maxLayerCount = 40, 16
	length := sequence.Len()
	switch totalRank := rank + probeRank(sequence, MaxRank+1); {
	case totalRank > MaxRank:
		return 0
	case totalRank == 1:
		return min(length, w.shortSide*w.longSide)
	case totalRank == MaxRank && w.longSide > maxCubeSide && length < w.shortSide/2:
		return min(length, maxLayerCount)
	case totalRank == 2 && rank == 1 && int(firstIndex) >= w.shortSide:
		return min(length, w.shortSide)
	}
	return min(length, w.longSide)
}

// probeRank counts nested sequences, up to limit. It looks at element 1, since element 0 of a 1-based array may be a placeholder.
func probeRank(value recording.Value, limit int) int {
	if kind := value.Kind(); limit == 0 || kind != recording.Sequence && kind != recording.String {
		return 0
	}
	if value.Len() == 0 {
		return 1
	}
	return 1 + probeRank(value.Element(min(1, value.Len()-1)), limit-1)
}
