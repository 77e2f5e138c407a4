package generate

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"

	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// Sampler draws boards of any shape and density within a problem's constraints.
type Sampler struct {
	*rand.Rand
	Problem *model.Problem
	allowed model.Limits
	// Shape, if set, is the only one that it draws.
	Shape *model.Generator
	// FixedSize, if set, is the only size.
	FixedSize geom.Size
	// PrefersHighValues asks for values near the most that is of use.
	PrefersHighValues bool
	// unchecked has no validator, since a board is checked anyway.
	unchecked *model.Problem
}

func NewSampler(problem *model.Problem, seed, stream uint64) Sampler {
	return Sampler{rand.New(rand.NewPCG(seed, stream)), problem, problem.GetAllowedRanges(), nil, geom.Size{}, false, problem.WithRuleSet(func(v *model.RuleSet) { v.Validator = nil })}
}

func (d Sampler) sampleUniform(r model.Range) int { return r.Min + d.IntN(r.Max-r.Min+1) }

// sampleLogUniform makes small numbers as likely as large ones, since a bug may need either.
func (d Sampler) sampleLogUniform(r model.Range) int {
	if d.IntN(2) == 0 {
		return d.sampleUniform(r)
	}
	return r.Min - 1 + int(math.Pow(float64(r.Max-r.Min+2), d.Float64()))
}

// first returns up to some numbers from the start of a range.
func first(r model.Range, count int) model.Range {
	return model.Range{Min: r.Min, Max: r.Min + min(r.Max-r.Min, max(count-1, 0))}
}

// SampleSize has sides that are among the first few allowed. With full set, at least one is the longest.
func (d Sampler) SampleSize(reach int, full bool) geom.Size {
	rows, cols := d.allowed[model.RowsKey], d.allowed[model.ColsKey]
	size := geom.Size{Rows: d.sampleUniform(first(rows, reach)), Cols: d.sampleUniform(first(cols, reach))}
	if full {
		size = geom.Size{Rows: rows.Max, Cols: cols.Max}
	}
	switch d.IntN(6) {
	case 0:
		size.Rows = d.sampleLogUniform(first(rows, 4))
	case 1:
		size.Cols = d.sampleLogUniform(first(cols, 4))
	}
	if full && d.IntN(4) == 0 { // so that the two sides cannot be taken for each other
		side := []*int{&size.Rows, &size.Cols}[d.IntN(2)]
		*side = max(*side-1-d.IntN(1+*side/3), min(*side, max(rows.Min, cols.Min)))
	}
	if like := d.Problem.Like; d.Problem.IsRigid() && len(like) > 0 {
		return like[d.IntN(len(like))].Dimensions()
	} else if d.Problem.Kind.Square {
		size.Cols = size.Rows
	}
	sizes := d.Problem.Kind.FitSize(size, d.allowed)
	if len(sizes) == 1 {
		return sizes[0]
	}
	return sizes[d.IntN(len(sizes))]
}

func (d Sampler) value(param *model.Param, size geom.Size) int {
	limit := d.allowed.Or(param.Key, param.Range)
	r := model.Range{Min: param.Clamp(limit.Min), Max: param.Clamp(limit.Max)}
	if param.Useful == nil {
		return d.sampleUniform(r)
	}
	r = first(r, param.Useful(size)-r.Min+1)
	if d.IntN(5) == 0 || d.PrefersHighValues {
		return r.Clamp(r.Max - d.IntN(4))
	}
	return d.sampleLogUniform(r)
}

// SampleBoards returns one board or, from the user's own generator, one test.
func (d Sampler) SampleBoards(reach int, full bool) ([]*model.Board, error) {
	tries := 500
	if d.Shape != nil || d.FixedSize.Rows > 0 {
		tries = 6 // it may not be possible at all
	}
	if _, err := d.Problem.Generator(""); err != nil {
		return nil, err
	}
	// A failed repair has already tried many boards.
	const maxRepairFailures = 12
	var repairErr error
	for failureCount := 0; tries > 0 && failureCount < maxRepairFailures; tries-- {
		size, asked := cmp.Or(d.FixedSize, d.SampleSize(reach, full)), model.Values{}
		if err := d.Problem.Kind.CheckSize(size); err != nil { // the minimums of the sides are past the limit together
			return nil, err
		}
		for _, param := range model.FilterIntegerParams(d.Problem.Kind.Values) {
			if !param.Open {
				asked = asked.With(param, d.value(param, size))
			}
		}
		for _, param := range d.Problem.Kind.Settings {
			if param.Suits == nil || !full && d.IntN(3) > 0 {
				asked = asked.With(param, d.value(param, size))
			}
		}
		size, asked, err := fitArgs(d.Problem, d.Rand, size, asked, d.allowed)
		if err != nil {
			return nil, err
		}
		generator := cmp.Or(d.Shape, d.Problem.RuleSet.Generators[d.IntN(len(d.Problem.RuleSet.Generators))])
		boards, err := d.unchecked.Generate(generator, d.Rand, size, asked)
		if errors.Is(err, model.ErrFatal) {
			return nil, err
		} else if errors.Is(err, model.ErrUnsatisfied) {
			repairErr, failureCount = err, failureCount+1
		}
		if err != nil {
			continue
		}
		boards = d.padTest(boards)
		if valid, err := d.Problem.NewTest(boards...).CheckConstraints(); valid || err != nil {
			return boards, err
		}
	}
	const maxRepairReach = 32
	isWorthGrowing := reach < max(d.allowed[model.RowsKey].Max, d.allowed[model.ColsKey].Max) && (repairErr == nil || reach < maxRepairReach)
	if isWorthGrowing && !full && d.FixedSize.Rows == 0 {
		return d.SampleBoards(4*reach, false) // the limits may ask for more than a small board can hold
	}
	if repairErr != nil {
		return nil, repairErr
	}
	return nil, i18n.Errorf("no generated board keeps within the constraints")
}

// NewStressTest returns one of some generated tests. They grow from tiny to the judge's largest, so that the first to
// fail tends to be small. Where a test holds several boards, the later ones hold many.
func NewStressTest(problem *model.Problem, seed uint64, index, count int) (*model.TestCase, error) {
	d, share := NewSampler(problem, seed, uint64(index)), float64(index+1)/float64(count)
	reach, many := model.MaxSparseSide, 4
	switch {
	case share <= 0.15:
		reach, many = 4, 1
	case share <= 0.55:
		reach, many = 9, 6
	case share <= 0.85:
		reach, many = 25, 40
	case share <= 0.94:
		reach, many = 300, 8
	}
	if share > 0.55 && share <= 0.85 && d.IntN(8) == 0 && problem.Kind.MultiTest {
		reach, many = 6, 1500
	}
	requested := 1 + d.IntN(many+1)
	if !problem.Kind.MultiTest || len(problem.RuleSet.Generators) > 0 && problem.RuleSet.Generators[0].Whole {
		requested = 1
	} else if problem.Like != nil && !problem.Kind.HasBuiltInConstraints() && !boundsCaseCount(problem) {
		requested = min(requested, maxBoardsPerTest(problem))
	}
	if problem.HasTestRules() {
		d = NewSampler(withCaseCount(problem, requested), seed, uint64(index))
	}
	test, err := d.test(requested, reach, share > 0.96)
	if err != nil {
		return nil, err
	}
	return test.WithProblem(problem), nil
}

// maxBoardsPerTest is as many boards as one of the user's own tests has, since the judge's limit on them is not known.
func maxBoardsPerTest(p *model.Problem) (maximum int) {
	for _, test := range p.NewDocument(p.Like...).Tests() {
		maximum = max(maximum, len(test.Boards))
	}
	return max(maximum, 1)
}

// GetMaxCaseCount returns the most boards that a test of problem, which has guidance, is known to be allowed.
func GetMaxCaseCount(problem *model.Problem) int {
	switch {
	case !problem.Kind.MultiTest:
		return 1
	case boundsCaseCount(problem):
		return constraint.Of(problem.Constraints).GetCaseRange(problem.GetAllowedRanges()).Max
	}
	return maxBoardsPerTest(problem)
}

// test draws up to some boards.
func (d Sampler) test(requested, reach int, full bool) (*model.TestCase, error) {
	test := d.Problem.NewTest()
	for range requested {
		boards, err := d.SampleBoards(reach, full)
		if err != nil {
			return nil, err
		}
		test.Boards = append(test.Boards, boards...)
	}
	test.Boards = SplitIntoTests(d.Problem, test.Boards)[0]
	for d.Problem.RuleSet.Validator != nil && len(test.Boards) > 1 {
		rejection, err := d.Problem.RuleSet.Validator(test.Boards)
		if err != nil {
			return nil, err
		}
		if rejection == "" {
			break
		}
		test.Boards = test.Boards[:len(test.Boards)/2]
	}
	return test, nil
}
