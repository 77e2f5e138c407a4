package schema

import (
	"cmp"
	"math"
	"slices"

	"boardlab/model"
)

const (
	// maxReadings bounds the readings that are returned: the best and its alternatives.
	maxReadings = 4
	// alternativeMargin is how much more than the best reading an alternative may cost.
	alternativeMargin = 3.0
	// doubtfulGridCost is added to a grid that may be a list of records, when it is compared with a reading without a grid.
	doubtfulGridCost = 7.0
	// maxInterpretedLayouts bounds the layouts whose fields are interpreted, which takes time linear in the samples.
	maxInterpretedLayouts = 60
	// maxLinesForAlternatives and maxBytesForAlternatives bound the samples for which alternatives are found.
	maxLinesForAlternatives = 5000
	maxBytesForAlternatives = 256 << 10
)

// reading is a candidate layout with a type, a name and a meaning for each field.
type reading struct {
	layout candidateLayout
	sides  sideChoice
	// ranges has the lines of each segment in the first test case.
	ranges []lineRange
	// format has no symbols yet.
	format      model.InputFormat
	assumptions []string
	cost        float64
	// isSized and isTentative are those of model.InferenceResult.
	isSized, isTentative bool
	// explainsSize says that the leading integers are accounted for, so that the input is not a grid that lacks rows.
	explainsSize bool
	// mayBeList says that the grid is narrow and of one width, as a list of records is, and its sides stand in odd positions.
	mayBeList bool
	// outline is equal for readings that differ in nothing that a board shows.
	outline string
}

// readingSearch collects the readings of the layouts that iterateLayouts yields.
type readingSearch struct {
	samples           []*sample
	dense, gridless   []reading
	margin            float64
	interpretedCount  int
	mismatchIndex     int
	gridlessMismatch  int
	requiresBothSides bool
}

// searchReadings returns the readings that match every sample, the likeliest first. If there is none, mismatchIndex is that
// of a sample that fails the cheapest layout of seed, or -1 if seed has none. If that layout is sized, only a layout that
// is sized or has no grid is accepted after it.
func searchReadings(samples []*sample, seed *sample) (readings []reading, mismatchIndex int) {
	s := &readingSearch{samples: samples, mismatchIndex: -1, gridlessMismatch: -1}
	if areSmall(samples) {
		s.margin = alternativeMargin
	}
	for node := range iterateLayouts(samples, seed, s.isTooCostly) {
		if node.hasGrid() {
			s.addDense(node)
		} else if !s.isTooCostly(node.cost+minGridlessCost) && s.interpretedCount < maxInterpretedLayouts {
			s.addGridless(node)
		}
	}
	if s.mismatchIndex < 0 {
		s.mismatchIndex = s.gridlessMismatch
	}
	return s.rankReadings(), s.mismatchIndex
}

func areSmall(samples []*sample) bool {
	lineCount, byteCount := 0, 0
	for _, s := range samples {
		lineCount += len(s.lines)
		for _, line := range s.lines {
			byteCount += len(line.Raw)
		}
	}
	return lineCount <= maxLinesForAlternatives && byteCount <= maxBytesForAlternatives
}

// getGridlessDiscount returns what is subtracted from the cost of a reading that has a list in place of the best grid.
func (s *readingSearch) getGridlessDiscount() float64 {
	if s.dense != nil && s.dense[0].mayBeList {
		return doubtfulGridCost
	}
	return 0
}

func (s *readingSearch) isTooCostly(cost float64) bool {
	bestCost := math.Inf(1)
	if s.dense != nil {
		bestCost = s.dense[0].cost + s.getGridlessDiscount()
	}
	for _, r := range s.gridless {
		bestCost = min(bestCost, r.cost)
	}
	return cost > bestCost+s.margin
}

func (s *readingSearch) addDense(node searchNode) {
	if s.dense != nil && (node.cost >= s.dense[0].cost+s.margin || len(s.dense) >= maxInterpretedLayouts) {
		return
	}
	cases, failedIndex := node.matchSamples(s.samples)
	if failedIndex >= 0 && s.mismatchIndex < 0 && s.dense == nil {
		s.mismatchIndex, s.requiresBothSides = failedIndex, node.isSized()
	}
	if failedIndex < 0 && (node.isSized() || !s.requiresBothSides) {
		s.dense = append(s.dense, newFieldNamer(node.candidateLayout, cases).listDenseReadings(node.cost)...)
	}
}

func (s *readingSearch) addGridless(node searchNode) {
	cases, failedIndex := node.matchSamples(s.samples)
	if failedIndex >= 0 {
		if s.gridlessMismatch < 0 && slices.ContainsFunc(node.segments, func(s segment) bool { return s.kind == ListElement }) {
			s.gridlessMismatch = failedIndex
		}
		return
	}
	s.interpretedCount++
	for _, r := range newFieldNamer(node.candidateLayout, cases).listGridlessReadings(node.cost) {
		if r.layout.hasList() || !s.requiresBothSides {
			s.gridless = append(s.gridless, r)
		}
	}
}

func (c candidateLayout) hasList() bool {
	return slices.ContainsFunc(c.segments, func(s segment) bool { return s.kind == ListElement })
}

// competesWith reports whether r is worth showing beside best. It is not if it only takes the size from fields that equal it by
// chance, or from later ones than the first.
func (r reading) competesWith(best reading) bool {
	startsWithSide := func(sides sideChoice) bool { return sides.rows == fieldRef{0, 1} || sides.cols == fieldRef{0, 1} }
	isSwapped := r.sides.rows == best.sides.cols && r.sides.cols == best.sides.rows
	hasSameSides := r.sides.rows == best.sides.rows && r.sides.cols == best.sides.cols
	switch {
	case isSwapped || hasSameSides:
		return true
	case r.layout.hasGrid() && best.layout.hasGrid() && slices.Equal(r.ranges, best.ranges):
		return false
	}
	return startsWithSide(r.sides) || !startsWithSide(best.sides) || r.layout.hasGrid() && !best.layout.hasGrid()
}

// rankReadings returns the best reading, and after it the distinct ones that cost little more.
func (s *readingSearch) rankReadings() (ranked []reading) {
	for i, r := range s.gridless {
		if s.getGridlessDiscount() == 0 {
			break
		}
		if _, gridIndex := s.dense[0].layout.findGrid(); r.layout.hasList() && slices.Contains(r.ranges, s.dense[0].ranges[gridIndex]) {
			s.gridless[i].cost -= doubtfulGridCost
		}
	}
	all := slices.Concat(s.dense, s.gridless)
	slices.SortStableFunc(all, func(a, b reading) int { return cmp.Compare(a.cost, b.cost) })
	for _, r := range all {
		isClose := ranked == nil || r.cost < ranked[0].cost+s.margin && r.competesWith(ranked[0])
		if isClose && len(ranked) < maxReadings && !slices.ContainsFunc(ranked, func(other reading) bool { return other.outline == r.outline }) {
			ranked = append(ranked, r)
		}
	}
	return ranked
}
