package search

import (
	"cmp"
	"math/bits"
	"slices"

	"boardlab/model"
	"boardlab/model/i18n"
)

// featureKind is a reason to keep a candidate. The kinds are in the order in which their designs are built large.
type featureKind int

const (
	rejectsSolution featureKind = iota
	mostSolutionWork
	expandsSlowestProbe
	largestAnswer
	mostWork
	deepestRecursion
	smallestAnswer
	hasSpecialAnswer
	killsMutant
	reachesBranch
	hasEdgeCase
	isExtremePattern
	bestOfPattern
	largestStoredValue
	mostBlockExecutions
	newPath
)

// feature is something that one candidate does best.
type feature struct {
	kind  featureKind
	class sizeClass
	// index is that of a solution, a mutant, a block, a store or a pattern.
	index int
	// bucket is the bit length of an execution count.
	bucket   int
	answer   string
	edgeCase model.EdgeCase
}

// scoredFeature has a score of which more is better.
type scoredFeature struct {
	feature
	score float64
}

type elite struct {
	scoredFeature
	*candidate
}

// archive holds the best candidate for each feature, in order of discovery.
type archive struct {
	elites  []elite
	indexes map[feature]int
	// specialCounts bounds the special answers of each class, since any short word may be one.
	specialCounts [largeClass + 1]int
	// improvementCount is the number of times that an elite was added or replaced.
	improvementCount int
}

func (a *archive) find(f feature) *elite {
	if index, found := a.indexes[f]; found {
		return &a.elites[index]
	}
	return nil
}

func (a *archive) isImprovedBy(f scoredFeature) bool {
	const maxSpecialCount = 4
	if best := a.find(f.feature); best != nil {
		return f.score > best.score
	}
	return f.kind != hasSpecialAnswer || a.specialCounts[f.class] < maxSpecialCount
}

// add makes c the elite of each of features that it improves.
func (a *archive) add(c *candidate, features ...scoredFeature) {
	for _, f := range features {
		if !a.isImprovedBy(f) {
			continue
		}
		a.improvementCount++
		if best := a.find(f.feature); best != nil {
			*best = elite{f, c}
			continue
		}
		a.indexes[f.feature], a.elites = len(a.elites), append(a.elites, elite{f, c})
		if f.kind == hasSpecialAnswer {
			a.specialCounts[f.class]++
		}
	}
}

// list returns the elites that keep accepts, by kind and then in order of discovery.
func (a *archive) list(keep func(elite) bool) (elites []elite) {
	for _, e := range a.elites {
		if keep(e) {
			elites = append(elites, e)
		}
	}
	slices.SortStableFunc(elites, func(a, b elite) int { return cmp.Compare(a.kind, b.kind) })
	return elites
}

// listFeatures returns what c does to the reference and to the known solutions.
func (c *candidate) listFeatures() []scoredFeature {
	features, brevity, work := slices.Clone(c.solutionScores), -float64(c.byteCount), float64(cmp.Or(c.profile.Work, c.byteCount))
	add := func(f feature, score float64) { features = append(features, scoredFeature{f, score}) }
	for _, edgeCase := range c.edgeCases {
		add(feature{kind: hasEdgeCase, edgeCase: edgeCase}, work)
	}
	for _, f := range c.probeScores {
		if f.kind == mostSolutionWork {
			add(feature{kind: expandsSlowestProbe, index: f.index}, f.score)
		}
	}
	if c.answer.special != "" {
		add(feature{kind: hasSpecialAnswer, class: c.recipe.class, answer: c.answer.special}, work)
	}
	for index, count := range c.profile.BlockCounts {
		if count > 0 {
			add(feature{kind: reachesBranch, index: index}, brevity)
		}
		if count > 0 && c.class >= probeClass {
			add(feature{kind: mostBlockExecutions, class: c.class, index: index}, float64(count))
		} else if c.class < probeClass {
			add(feature{kind: newPath, class: c.class, index: index, bucket: bits.Len(uint(count))}, 0)
		}
	}
	add(feature{kind: largestAnswer, class: c.class}, c.answer.magnitude)
	if c.class < probeClass {
		return features
	}
	add(feature{kind: smallestAnswer, class: c.class}, -c.answer.magnitude)
	add(feature{kind: mostWork, class: c.class}, work)
	add(feature{kind: deepestRecursion, class: c.class}, float64(c.profile.StackDepth))
	for index, value := range c.profile.MaxValues {
		add(feature{kind: largestStoredValue, class: c.class, index: index}, float64(value))
	}
	if c.method == fromDesign && c.answer.special == "" {
		add(feature{kind: bestOfPattern, class: c.class, index: c.design.Pattern}, c.answer.magnitude)
	}
	if c.method == fromDesign && c.class == largeClass && c.design == (model.Design{Pattern: c.design.Pattern, FillsLists: true}) {
		add(feature{kind: isExtremePattern, index: c.design.Pattern}, work)
	}
	return features
}

// describeFeature says why a test with f is kept.
func (r *runners) describeFeature(f feature) string {
	switch f.kind {
	case rejectsSolution:
		return i18n.T("Rejects %s", r.options.Solutions[f.index].Name)
	case mostSolutionWork, expandsSlowestProbe:
		return i18n.T("The most work for %s", r.options.Solutions[f.index].Name)
	case largestAnswer:
		return i18n.T("The largest answer")
	case smallestAnswer:
		return i18n.T("The smallest answer")
	case mostWork:
		return i18n.T("The most work for the reference solution")
	case deepestRecursion:
		return i18n.T("The deepest recursion")
	case hasSpecialAnswer:
		return i18n.T("Covers %s", specialAnswer(f.answer).GetLabel())
	case killsMutant:
		return i18n.T("Kills the mutant of line %d, %s", r.mutants[f.index].Line, r.mutants[f.index].Brief)
	case reachesBranch:
		return i18n.T("Reaches a branch on line %d", r.profiler.BlockLines[f.index])
	case hasEdgeCase:
		return i18n.T("Covers %s", f.edgeCase.GetLabel())
	case isExtremePattern:
		return i18n.T("A worst case of this structure")
	case bestOfPattern:
		return i18n.T("The largest answer for this structure")
	case largestStoredValue:
		return i18n.T("The largest value stored")
	case mostBlockExecutions:
		return i18n.T("The most work on line %d", r.profiler.BlockLines[f.index])
	}
	return i18n.T("Adds variety")
}
