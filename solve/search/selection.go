package search

import (
	"math"
	"slices"

	"boardlab/solve/forkserver"
)

// Bounds on the selected tests of all subtasks together, so that they can be saved, and answered within the budget.
const (
	maxSuiteBytes = 96 << 20
	maxSuiteWork  = 12 * forkserver.WorkPerSecond
)

// selection chooses the tests of one subtask from what its search has kept.
type selection struct {
	*searcher
	chosen []elite
	// room, byteRoom and workRoom are what is left for further tests.
	room, byteRoom, workRoom int
	// The counts are over the existing and the chosen tests.
	answerCounts map[uint64]int
	killCounts   []int
	// maxAnswerCount bounds the tests with one answer, so that a constant output passes few.
	maxAnswerCount int
}

// selectTests returns up to room candidates, each with the feature that it was chosen for. If isMinimal is set, they are only
// those that make a program fail or reach a branch.
func (s *searcher) selectTests(room, subtaskCount int, isMinimal bool) []elite {
	sel := &selection{
		searcher: s, room: room, byteRoom: maxSuiteBytes / subtaskCount, workRoom: maxSuiteWork / subtaskCount,
		answerCounts: map[uint64]int{}, killCounts: make([]int, len(s.mutants)), maxAnswerCount: math.MaxInt,
	}
	for _, c := range s.existing {
		sel.count(c)
	}
	sel.takeElites(room, func(e elite) bool { return e.kind == rejectsSolution })
	if !isMinimal {
		sel.takeElites(room/3, func(e elite) bool {
			return e.feature.class == largeClass && (e.kind == largestAnswer || e.kind == mostWork)
		})
	}
	sel.takeSlowestProbes()
	sel.takeMutantKillers()
	sel.takeElites(room, func(e elite) bool { return e.kind == reachesBranch && !sel.isCovered(e) })
	if isMinimal {
		return sel.chosen
	}
	sel.takeElites(room/6+1, func(e elite) bool { return e.feature.class == largeClass && e.kind == hasSpecialAnswer })
	distinctAnswers := map[uint64]bool{}
	for _, c := range s.pool {
		distinctAnswers[c.answer.hash] = true
	}
	sel.maxAnswerCount = max(room/6, (room+len(s.existing))/max(len(distinctAnswers), 1), 1)
	sel.takeElites(room/5+1, func(e elite) bool { return e.kind == isExtremePattern })
	sel.takeElites(room/12, func(e elite) bool {
		return e.feature.class == largeClass && (e.kind == deepestRecursion || e.kind == smallestAnswer) && !sel.isCovered(e)
	})
	sel.takeElites(room/8, func(e elite) bool { return e.kind == hasEdgeCase && !sel.isCovered(e) })
	sel.takeElites(room/12, func(e elite) bool { return e.feature.class == mediumClass && e.kind <= hasSpecialAnswer })
	sel.takeElites(room/12, func(e elite) bool {
		return e.feature.class == largeClass && e.kind >= largestStoredValue && !sel.isCovered(e)
	})
	sel.takeElites(room/12, func(e elite) bool { return e.feature.class == largeClass && e.kind == bestOfPattern })
	sel.takeVaried()
	return sel.chosen
}

func (s *selection) count(c *candidate) {
	s.answerCounts[c.answer.hash]++
	for _, index := range c.killedMutants {
		s.killCounts[index]++
	}
}

func (s *selection) listTests() []*candidate {
	tests := slices.Clone(s.existing)
	for _, e := range s.chosen {
		tests = append(tests, e.candidate)
	}
	return tests
}

func (s *selection) canTake(c *candidate) bool {
	isSame := func(other *candidate) bool {
		return other == c || other.answer == c.answer && other.byteCount == c.byteCount && other.profile.Work == c.profile.Work &&
			slices.Equal(other.input, c.input) && slices.Equal(other.profile.BlockCounts, c.profile.BlockCounts) && (c.input != nil || c.profile.Work > 0)
	}
	return s.room > 0 && (c.isCheap() || c.byteCount <= s.byteRoom && c.profile.Work <= s.workRoom || len(s.chosen) == 0) &&
		s.answerCounts[c.answer.hash] < s.maxAnswerCount && !slices.ContainsFunc(s.listTests(), isSame)
}

func (s *selection) take(e elite) {
	s.chosen = append(s.chosen, e)
	s.room, s.byteRoom, s.workRoom = s.room-1, s.byteRoom-e.byteCount, s.workRoom-e.profile.Work
	s.count(e.candidate)
}

// takeElites takes up to maxCount of the elites that keep accepts. keep is called after those before have been taken.
func (s *selection) takeElites(maxCount int, keep func(elite) bool) {
	for _, e := range s.archive.list(func(elite) bool { return true }) {
		if maxCount > 0 && keep(e) && s.canTake(e.candidate) {
			s.take(e)
			maxCount--
		}
	}
}

// isCovered reports whether a test has the feature of e, with at least half its score if that is a maximum.
func (s *selection) isCovered(e elite) bool {
	isPresence := e.kind == reachesBranch || e.kind == hasEdgeCase
	return slices.ContainsFunc(s.listTests(), func(c *candidate) bool {
		return slices.ContainsFunc(c.listFeatures(), func(f scoredFeature) bool {
			return f.feature == e.feature && (isPresence || f.score >= e.score-math.Abs(e.score)/2)
		})
	})
}

// takeSlowestProbes takes, for each solution without a wrong answer, the large test that costs it most, and for a slow one
// also the large form of the probe that does.
func (s *selection) takeSlowestProbes() {
	s.takeElites(s.room, func(e elite) bool {
		return e.kind == mostSolutionWork && e.feature.class == largeClass && !s.isSettled(e.index)
	})
	s.takeElites(s.room, func(e elite) bool { return e.kind == expandsSlowestProbe && s.isSlow(e.index) })
}

// takeMutantKillers covers the mutants greedily.
func (s *selection) takeMutantKillers() {
	listNewKills := func(c *candidate) []int {
		return slices.DeleteFunc(slices.Clone(c.killedMutants), func(index int) bool { return s.killCounts[index] > 0 })
	}
	for {
		best := s.findBest(func(c *candidate) float64 { return float64(len(listNewKills(c))) })
		if best == nil {
			return
		}
		s.take(elite{scoredFeature{feature: feature{kind: killsMutant, index: listNewKills(best)[0]}}, best})
	}
}

// takeVaried fills the room with the pool's candidates that kill again the mutants that few boards kill, as a measure of how
// much of the algorithm their answers depend on. Answers and patterns that are already frequent are discounted.
func (s *selection) takeVaried() {
	poolKillCounts := make([]int, len(s.mutants))
	for _, c := range s.pool {
		for _, index := range c.killedMutants {
			poolKillCounts[index]++
		}
	}
	patternCounts := map[int]int{}
	for {
		best := s.findBest(func(c *candidate) float64 {
			gain := 0.01
			for _, index := range c.killedMutants {
				gain += 1 / math.Sqrt(float64(poolKillCounts[index]+len(s.pool)/20)) / float64(1+s.killCounts[index])
			}
			patternWeight := 1
			if isDesigned(c) {
				patternWeight = s.designer.ListPatterns()[c.design.Pattern].Weight
			}
			return gain / (1 + float64(s.answerCounts[c.answer.hash])/2) / (1 + float64(patternCounts[getPatternKey(c)])/float64(4*patternWeight))
		})
		if best == nil {
			return
		}
		patternCounts[getPatternKey(best)]++
		s.take(elite{scoredFeature{feature: feature{kind: newPath}}, best})
	}
}

// getPatternKey returns the pattern of a designed candidate, and otherwise a negative number for its method.
func getPatternKey(c *candidate) int {
	if isDesigned(c) {
		return c.design.Pattern
	}
	return -int(c.method)
}

// findBest returns the first of the pool's available candidates with the highest positive gain, or nil.
func (s *selection) findBest(getGain func(*candidate) float64) (best *candidate) {
	bestGain := 0.0
	for _, c := range s.pool {
		if gain := getGain(c); gain > bestGain && s.canTake(c) {
			best, bestGain = c, gain
		}
	}
	return best
}
