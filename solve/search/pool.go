package search

import (
	"context"
	"errors"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/task"
	"boardlab/solve/generate"
)

// maxHeldBytes is the longest input of a candidate whose boards the pool keeps in memory.
const maxHeldBytes = 64 << 10

// poolCandidate is a generated board, or a whole test, with its edge cases.
type poolCandidate struct {
	// boards is nil in a candidate that has regenerate.
	boards []*model.Board
	// regenerate makes the boards of a large candidate again from their seed, so that the pool need not hold them.
	regenerate func() ([]*model.Board, error)
	edgeCases  []model.EdgeCase
	bytes      int
	// steps has, for each slow solution, its steps on the first board. It is set only where addLongTests needs it.
	steps []int
	// whole says that it must be a test by itself.
	whole bool
}

func (c poolCandidate) getBoards() ([]*model.Board, error) {
	if c.regenerate != nil {
		return c.regenerate()
	}
	return c.boards, nil
}

// Pool is a seeded stock of generated boards. The edge cases in it are those that the constraints allow, as far as is known.
type Pool struct {
	edgeCaseFinder
	candidates []poolCandidate
}

// order is one sort of candidate.
type order struct {
	reach int
	full  bool
	shape *model.Generator
	size  geom.Size
	high  bool
}

func (s edgeCaseFinder) orders() (orders []order) {
	each := 160
	if s.RuleSet.GetDefaultAlgorithm().Name == model.ProgramName || s.RuleSet.Validator != nil || s.RuleSet.Generators[0].Whole {
		each = 60 // each costs a run of the user's program
	} else if s.Kind.MultiTest {
		each = 700
	}
	for _, reach := range []int{3, 7, 14, 30} {
		orders = append(orders, slices.Repeat([]order{{reach: reach}}, each)...)
	}
	rows, cols := s.allowed[model.RowsKey], s.allowed[model.ColsKey]
	full := 1
	if rows.Max*cols.Max <= 100_000 {
		full = 8
	}
	side := max(rows.Max, cols.Max)
	if side <= model.MaxGridSide || s.Kind.CheckSize(s.allowed.GetMaxSize()) != nil {
		side = min(side, 1500) // one board of the very largest size is enough, and that follows
	}
	for _, shape := range s.RuleSet.Generators {
		orders = append(orders, order{reach: 300, shape: shape})
		orders = append(orders, slices.Repeat([]order{{shape: shape, size: geom.Size{Rows: rows.Clamp(300), Cols: cols.Clamp(300)}, high: true}}, 4)...)
		orders = append(orders, slices.Repeat([]order{{full: true, shape: shape, size: geom.Size{Rows: rows.Clamp(side), Cols: cols.Clamp(side)}}}, full)...)
	}
	for _, size := range []geom.Size{
		{Rows: rows.Max, Cols: cols.Max}, {Rows: rows.Min, Cols: cols.Min}, {Rows: rows.Min, Cols: cols.Max}, {Rows: rows.Max, Cols: cols.Min},
		{Rows: rows.Max, Cols: cols.Clamp(min(cols.Max, rows.Max) * 2 / 3)}, {Rows: rows.Clamp(min(cols.Max, rows.Max) * 2 / 3), Cols: cols.Max},
	} {
		count := full
		if size.Rows*size.Cols <= 1_000_000 {
			count = max(full, 2)
		}
		orders = append(orders, slices.Repeat([]order{{full: size.Rows > rows.Min || size.Cols > cols.Min, size: size}}, count)...)
	}
	return s.fitOrders(orders)
}

// fitOrders replaces each order whose size has too many cells with orders for the sizes that fit, each of those once.
func (s edgeCaseFinder) fitOrders(orders []order) (fitted []order) {
	for _, original := range orders {
		for _, size := range s.Kind.FitSize(original.size, s.allowed) {
			resized := original
			resized.size = size
			if resized == original || !slices.Contains(fitted, resized) {
				fitted = append(fitted, resized)
			}
		}
	}
	return fitted
}

// NewPool stocks a pool for a puzzle.
func NewPool(ctx context.Context, p *model.Document) (*Pool, error) {
	pool := &Pool{edgeCaseFinder: newEdgeCaseFinder(p.Problem.WithGuidance(p.Boards))}
	if len(p.Problem.RuleSet.Generators) == 0 {
		return pool, nil
	}
	orders := pool.orders()
	hasLongTests := p.Problem.Kind.MultiTest && p.Problem.Kind.HasBuiltInConstraints()
	isReproducible := pool.RuleSet.Validator == nil && !pool.RuleSet.Generators[0].Whole // the user's programs may not give the same result twice
	all, err := task.ParallelMap(ctx, len(orders), func(ctx context.Context, i int) (c poolCandidate, err error) {
		sample := func() ([]*model.Board, error) {
			d := generate.NewSampler(pool.Problem, 1, uint64(i))
			d.Shape, d.FixedSize, d.PrefersHighValues = orders[i].shape, orders[i].size, orders[i].high
			return d.SampleBoards(orders[i].reach, orders[i].full)
		}
		c.boards, err = sample()
		if errors.Is(err, model.ErrFatal) {
			return c, err
		} else if err != nil {
			return poolCandidate{}, nil //nolint:nilerr // an order that the constraints rule out has no candidate
		}
		c = pool.measureCandidate(ctx, c)
		if c.boards != nil && hasLongTests {
			c.steps = stepsOn(pool.Problem, c.boards[0])
		}
		if c.bytes > maxHeldBytes && isReproducible {
			c.boards, c.regenerate = nil, sample
		}
		return c, nil
	})
	pool.candidates = slices.DeleteFunc(all, func(c poolCandidate) bool { return c.boards == nil && c.regenerate == nil })
	if err == nil && hasLongTests {
		err = pool.addLongTests(ctx)
	}
	return pool, err
}

func (p *Pool) measureCandidate(ctx context.Context, c poolCandidate) poolCandidate {
	test := p.NewTest(c.boards...)
	edgeCases, answered := p.findInTest(ctx, test)
	if !answered {
		return poolCandidate{}
	}
	for _, b := range c.boards[:min(len(c.boards), 3)] {
		edgeCases = append(edgeCases, p.findInBoard(ctx, b, func(model.EdgeCase) bool { return true })...)
	}
	return poolCandidate{boards: c.boards, edgeCases: edgeCases, bytes: generate.GetInputLength(test), whole: len(c.boards) > 1 ||
		p.RuleSet.Generators[0].Whole}
}

// addLongTests adds one of many boards and, for each slow solution, one of its worst board again and again.
func (p *Pool) addLongTests(ctx context.Context) error {
	const mostBytes = 8 << 20
	var many []*model.Board
	for _, c := range p.candidates {
		if c.bytes < 100 && len(many) < manyBoards {
			many = append(many, c.boards...)
		}
	}
	long := [][]*model.Board{many}
	for slowIndex := range p.RuleSet.SlowSolutions {
		worst, maximum := poolCandidate{}, 1
		for _, c := range p.candidates {
			if steps := c.steps[slowIndex]; steps > maximum {
				worst, maximum = c, steps
			}
		}
		if copies := 1 + stepsAllowed(p.Problem)/maximum; copies > 1 && copies*worst.bytes < mostBytes {
			boards, err := worst.getBoards()
			if err != nil {
				return err
			}
			long = append(long, slices.Repeat(boards, copies))
		}
	}
	for _, boards := range long {
		if len(boards) > 1 && p.NewTest(boards...).WithinConstraints() {
			c := poolCandidate{boards: boards, bytes: generate.GetInputLength(p.NewTest(boards...)), whole: true}
			c.edgeCases, _ = p.findInTest(ctx, p.NewTest(boards...))
			p.candidates = append(p.candidates, c)
		}
	}
	return nil
}

// ListEdgeCases returns the distinct edge cases of the candidates, in order of first occurrence.
func (p *Pool) ListEdgeCases() (all []model.EdgeCase) {
	seen := map[model.EdgeCase]bool{}
	for _, c := range p.candidates {
		for _, edgeCase := range c.edgeCases {
			if !seen[edgeCase] {
				seen[edgeCase] = true
				all = append(all, edgeCase)
			}
		}
	}
	return all
}
