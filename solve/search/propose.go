package search

import (
	"math"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/solve/generate"
)

// The longest side of a small board, and the side of a probe.
const smallSide, probeSide = 7, 30

// fitSize returns the size nearest to size that the constraints on the sides and the area allow.
func (s *searcher) fitSize(size geom.Size) geom.Size {
	if s.guided.IsRigid() {
		return generate.NewSampler(s.guided, s.random.Uint64(), 0).SampleSize(1, false)
	}
	rows, cols := s.allowed[model.RowsKey], s.allowed[model.ColsKey]
	size = geom.Size{Rows: rows.Clamp(size.Rows), Cols: cols.Clamp(size.Cols)}
	if s.guided.Kind.Square {
		size = geom.Size{Rows: min(size.Rows, size.Cols), Cols: min(size.Rows, size.Cols)}
	}
	maxArea := s.allowed.Or(model.AreaKey, model.Range{Max: math.MaxInt}).Max
	if s.guided.Kind.CheckSize(size) != nil {
		maxArea = min(maxArea, model.MaxGridCells)
	}
	if size.Rows*size.Cols > maxArea {
		size.Rows = rows.Clamp(int(float64(size.Rows) * math.Sqrt(float64(maxArea)/float64(size.Rows)/float64(size.Cols))))
		size.Cols = cols.Clamp(maxArea / size.Rows)
	}
	if s.guided.Kind.Square {
		size.Cols = size.Rows
	}
	return size
}

func (s *searcher) getMaxSize() geom.Size { return s.fitSize(s.allowed.GetMaxSize()) }

func (s *searcher) pickSize(class sizeClass) geom.Size {
	pickSides := func(minimum, maximum int) geom.Size {
		pick := func(allowed model.Range) int {
			high := allowed.Clamp(maximum)
			low := allowed.Clamp(min(minimum, (high+1)/2))
			return low + s.random.IntN(high-low+1)
		}
		return s.fitSize(geom.Size{Rows: pick(s.allowed[model.RowsKey]), Cols: pick(s.allowed[model.ColsKey])})
	}
	switch class {
	case smallClass:
		return pickSides(1, smallSide)
	case mediumClass:
		return pickSides(5, []int{12, 12, 20, 20, 40, 70}[s.random.IntN(6)])
	case probeClass:
		return s.fitSize(geom.Size{Rows: probeSide, Cols: probeSide})
	}
	size := s.allowed.GetMaxSize()
	side := []*int{&size.Rows, &size.Cols}[s.random.IntN(2)]
	switch s.random.IntN(8) {
	case 0, 1: // the other parity
		*side--
	case 2:
		*side -= s.random.IntN(*side/2 + 1)
	case 3:
		*side = 1 + int(math.Pow(float64(*side), s.random.Float64()))
	}
	return s.fitSize(size)
}

func (s *searcher) newRecipe(method method, class sizeClass) recipe {
	return recipe{method: method, class: class, size: s.pickSize(class), seed: s.random.Uint64()}
}

func (s *searcher) newDesignRecipe(design model.Design, class sizeClass) recipe {
	r := s.newRecipe(fromDesign, class)
	r.design, r.design.FillsLists = design, class == largeClass
	return r
}

func (s *searcher) pickPattern() int {
	var indexes []int
	for index, pattern := range s.designer.ListPatterns() {
		indexes = append(indexes, slices.Repeat([]int{index}, pattern.Weight)...)
	}
	return pickOne(s, indexes)
}

func pickOne[T any](s *searcher, items []T) T { return items[s.random.IntN(len(items))] }

func (s *searcher) pickDesign() model.Design {
	design := model.Design{Pattern: s.pickPattern(), Motif: s.random.Uint64()}
	if s.random.IntN(2) == 0 {
		design.Motif &= s.random.Uint64()
	}
	for gene := range design.Genes {
		if s.random.IntN(5) > 0 {
			design.Genes[gene] = s.random.Uint32()
		}
	}
	return design
}

func (s *searcher) mutateDesign(design model.Design) model.Design {
	for range 1 + s.random.IntN(2) {
		switch gene := s.random.IntN(len(design.Genes)); s.random.IntN(8) {
		case 0:
			design.Pattern = s.pickPattern()
		case 1:
			design.Genes[gene] = 0
		default:
			design.Genes[gene] = s.random.Uint32()
		}
	}
	design.Motif ^= s.random.Uint64() & s.random.Uint64() & s.random.Uint64() & s.random.Uint64()
	return design
}

// listParents returns the elites of class that keep accepts. Those of the first kinds, which have few members, are repeated.
func (s *searcher) listParents(class sizeClass, keep func(*candidate) bool) (parents []*candidate) {
	for _, e := range s.archive.list(func(e elite) bool { return e.recipe.class == class && keep(e.candidate) }) {
		copyCount := 1
		if e.kind <= deepestRecursion {
			copyCount = 16
		}
		parents = append(parents, slices.Repeat([]*candidate{e.candidate}, copyCount)...)
	}
	return parents
}

func isDesigned(c *candidate) bool { return c.method == fromDesign }

func hasBoard(c *candidate) bool { return c.test != nil && !c.test.IsRaw() }

// propose returns count recipes of class: new designs, and mutations of the designs and of the boards that were kept.
func (s *searcher) propose(class sizeClass, count int) (recipes []recipe) {
	designed, drawn := s.listParents(class, isDesigned), s.listParents(class, hasBoard)
	if class == mediumClass {
		drawn = append(drawn, s.pool...)
	}
	motifs := append(s.listParents(smallClass, hasBoard), slices.Repeat(s.ownCandidates, 20)...)
	motifs = slices.DeleteFunc(motifs, func(c *candidate) bool { return !hasBoard(c) || !c.isCheap() })
	for range count {
		r := s.newRecipe(fromSampler, class)
		switch roll := s.random.IntN(20); {
		case s.designer == nil || roll == 0:
		case roll <= 2 && class != smallClass && len(motifs) > 0:
			r.method, r.parent = fromExpansion, pickOne(s, motifs).test.Boards[0]
			r.mode = pickOne(s, []model.ExpansionMode{model.ExpandTile, model.ExpandMirror, model.ExpandScale})
		case roll <= 6 && class < probeClass && len(drawn) > 0:
			r.method, r.parent = fromVariation, pickOne(s, drawn).test.Boards[0]
		case (roll <= 9 || roll <= 14 && class >= probeClass) && len(designed) > 0:
			r = s.newDesignRecipe(s.mutateDesign(pickOne(s, designed).design), class)
		default:
			r = s.newDesignRecipe(s.pickDesign(), class)
		}
		recipes = append(recipes, r)
	}
	return recipes
}

// proposeExtremes returns the extreme form of each pattern, and boards at the ends of the constraints on the sides.
func (s *searcher) proposeExtremes() (recipes []recipe) {
	rows, cols, maxSize := s.allowed[model.RowsKey], s.allowed[model.ColsKey], s.getMaxSize()
	for index := 0; s.designer != nil && index < len(s.designer.ListPatterns()); index++ {
		recipes = append(recipes, s.newDesignRecipe(model.Design{Pattern: index}, probeClass))
		if s.designer.ListPatterns()[index].IsWorstCase {
			recipes = append(recipes, s.newDesignRecipe(model.Design{Pattern: index}, largeClass))
			recipes[len(recipes)-1].size = maxSize
		}
	}
	for _, size := range []geom.Size{{Rows: rows.Min, Cols: cols.Min}, {Rows: rows.Min, Cols: cols.Max}, {Rows: rows.Max, Cols: cols.Min}} {
		for attempt := range 3 {
			r := s.newRecipe(fromSampler, mediumClass)
			if s.designer != nil {
				r = s.newDesignRecipe([]model.Design{{}, s.pickDesign(), s.pickDesign()}[attempt], mediumClass)
			}
			r.size = s.fitSize(size)
			recipes = append(recipes, r)
		}
	}
	return recipes
}

// proposeLarge returns count recipes, most of which build at full size the probes that are not yet expanded.
func (s *searcher) proposeLarge(count int) (recipes []recipe) {
	probes := s.archive.list(func(e elite) bool { return e.feature.class == probeClass && e.method != fromDocument })
	for _, e := range probes {
		if e.isExpanded || len(recipes) >= count-(count+s.iterationCount%2)/3 || e.method == fromSampler {
			continue
		}
		if e.kind == mostSolutionWork && s.isSettled(e.index) {
			continue
		}
		r := e.recipe
		r.class, r.size, r.design.FillsLists, e.isExpanded = largeClass, s.getMaxSize(), true, true
		r.probeScores = e.solutionScores
		if e.kind > hasSpecialAnswer {
			r.size = s.pickSize(largeClass)
		}
		recipes = append(recipes, r)
	}
	return append(recipes, s.propose(largeClass, count-len(recipes))...)
}
