// Package generate makes seeded random tests within a problem's constraints.
package generate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/task"
)

// Batch is some boards to generate. The same batch always gives the same boards.
type Batch struct {
	// Like has the problem, and the boards to take after.
	Like      *model.Document
	Generator *model.Generator
	// Asked holds, by key, the sizes and any values and settings that are not left to the generator. Each board takes
	// a number from each range.
	Asked   model.Limits
	Subtask string
	Count   int
	Seed    uint64
}

// NewSizeLimits asks for boards of one size.
func NewSizeLimits(size geom.Size) model.Limits {
	return model.Limits{model.RowsKey: model.Exactly(size.Rows), model.ColsKey: model.Exactly(size.Cols)}
}

// getOwnBoards returns the boards to take after: those that were not generated, or else all of them.
func (b Batch) getOwnBoards() []*model.Board {
	all := model.WithoutRaw(b.Like.Boards)
	own := slices.DeleteFunc(slices.Clone(all), func(board *model.Board) bool { return board.Recipe.Text != "" || board.Derivation != nil })
	if len(own) == 0 {
		return all
	}
	return own
}

// UsualSize returns the size nearest to some other that the batch's limits allow, suggested ones included. For a rigid
// problem it is that of one of the user's boards.
func (b Batch) UsualSize(near geom.Size) geom.Size {
	problem, own := b.Like.Problem.InSubtask(b.Subtask), b.getOwnBoards()
	allowed := problem.GetAllowedRanges()
	clamp := func(size geom.Size) geom.Size {
		return geom.Size{Rows: allowed[model.RowsKey].Clamp(size.Rows), Cols: allowed[model.ColsKey].Clamp(size.Cols)}
	}
	fit := func(size geom.Size) geom.Size { // a size that cannot be fitted is refused later
		size, _, _ = fitArgs(withCaseCount(problem, b.Count), rand.New(rand.NewPCG(1, 1)), clamp(size), nil, allowed)
		return size
	}
	if len(own) == 0 {
		return fit(near)
	}
	guesser := problem.Kind.GetConstraintGuesser()
	if problem.Kind.FixedSize || guesser.FindDependentPart(own) != "" {
		fitting := slices.IndexFunc(own, func(board *model.Board) bool { return clamp(board.Dimensions()) == board.Dimensions() })
		return own[max(fitting, 0)].Dimensions()
	}
	for key, suggested := range guesser.SuggestSides(own) {
		if _, set := problem.Limits[key]; !set {
			allowed[key] = suggested
		}
	}
	return fit(near)
}

// Recipe returns the batch as its boards keep it.
func (b Batch) Recipe() string {
	words := []string{"shape=" + b.Generator.Name}
	for _, key := range slices.Sorted(maps.Keys(b.Asked)) {
		words = append(words, key+"="+b.Asked[key].FormatRange())
	}
	return fmt.Sprintf("%s; count=%d seed=%d", strings.Join(words, " "), b.Count, b.Seed)
}

// ParseBatch reads a recipe.
func ParseBatch(like *model.Document, recipe string) (b Batch, err error) {
	b = Batch{Like: like, Asked: model.Limits{}, Count: 1}
	settings, numbers, _ := strings.Cut(recipe, ";")
	shape := ""
	for i, word := range strings.Fields(settings) {
		key, value, _ := strings.Cut(word, "=")
		if i == 0 {
			shape = value
			continue
		}
		b.Asked[key], err = model.ParseRange(value)
		if err != nil {
			return b, err
		}
	}
	_, _ = fmt.Sscanf(numbers, " count=%d seed=%d", &b.Count, &b.Seed) // what is missing stays as usual
	b.Generator, err = like.Problem.Generator(shape)
	return b, err
}

func (b Batch) check() error {
	kind, rows, cols := b.Like.Problem.Kind, b.Asked[model.RowsKey], b.Asked[model.ColsKey]
	for key, r := range b.Asked {
		at := slices.IndexFunc(kind.RecipeParams(), func(p *model.Param) bool { return p.Key == key })
		if at < 0 && key != model.RowsKey && key != model.ColsKey {
			return i18n.Errorf("this problem has no value %q", key)
		} else if at < 0 {
			continue
		}
		if err := kind.RecipeParams()[at].Check(r.Min); err != nil {
			return err
		}
		if err := kind.RecipeParams()[at].Check(r.Max); err != nil {
			return err
		}
	}
	if len(b.Like.Boards) > 0 && len(model.WithoutRaw(b.Like.Boards)) == 0 && !b.Generator.Whole {
		return i18n.Errorf("no test fits an input format, so none can be generated")
	}
	if b.Count < 1 {
		return i18n.Errorf("the number of boards must be at least 1")
	}
	if err := kind.CheckSize(geom.Size{Rows: rows.Min, Cols: cols.Min}); err != nil {
		return err
	}
	if err := kind.CheckSize(geom.Size{Rows: rows.Max, Cols: cols.Max}); err != nil {
		return err
	}
	return model.CheckBoardCount(b.Count)
}

// settle draws one board's numbers. They have a stream of their own, so that a range changes nothing else.
func (b Batch) settle(index int) (size geom.Size, asked model.Values) {
	d := Sampler{Rand: rand.New(rand.NewPCG(^b.Seed, uint64(index)))}
	size = geom.Size{Rows: d.sampleUniform(b.Asked[model.RowsKey]), Cols: d.sampleUniform(b.Asked[model.ColsKey])}
	if b.Like.Problem.Kind.Square && b.Asked[model.RowsKey] == b.Asked[model.ColsKey] {
		size.Cols = size.Rows
	}
	for _, param := range b.Like.Problem.Kind.RecipeParams() {
		if r, has := b.Asked[param.Key]; has {
			asked = asked.With(param, d.sampleUniform(r))
		}
	}
	return size, asked
}

// Generate makes the boards. The first of them do not depend on how many there are.
func (b Batch) Generate(ctx context.Context) ([]*model.Board, error) {
	if err := b.check(); err != nil {
		return nil, err
	}
	problem, kind := b.Like.Problem.InSubtask(b.Subtask).WithGuidance(b.getOwnBoards()), b.Like.Problem.Kind
	problem = withCaseCount(problem, b.Count)
	var total atomic.Int64
	tests, err := task.ParallelMap(ctx, b.Count, func(_ context.Context, i int) ([]*model.Board, error) {
		size, asked := b.settle(i)
		if !b.Generator.Whole {
			var err error
			if size, asked, err = fitArgs(problem, rand.New(rand.NewPCG(b.Seed, ^uint64(i))), size, asked, b.getAskedLimits(problem)); err != nil {
				return nil, err
			}
		}
		boards, err := problem.GenerateInSubtask(b.Subtask, b.Generator, rand.New(rand.NewPCG(b.Seed, uint64(i))), size, asked)
		if err != nil {
			return nil, err
		}
		for _, board := range boards {
			input, _ := kind.FormatInput([]*model.Board{board}) // generated boards are whole
			board.Name, board.Recipe = fmt.Sprintf("%s %d.%d", b.Generator.Name, b.Seed, i+1), model.NewStoredText(input, b.Recipe())
			if kind.MultiTest && b.Generator.Whole {
				board.Test = fmt.Sprintf("%s-%d-%d", b.Generator.Name, b.Seed, i+1)
			} else if kind.MultiTest && b.Subtask != "" { // a test is in one subtask
				board.Test = fmt.Sprintf("%s-%s-%d", b.Subtask, b.Generator.Name, b.Seed)
			}
			// The first board is enough to refuse a batch of one size.
			if err := model.CheckFileSize(max(total.Add(int64(len(input))), int64(len(input)*b.Count/4))); err != nil {
				return nil, i18n.Errorf("the file would be %w", err)
			}
		}
		return boards, nil
	})
	boards := slices.Concat(tests...)
	if err == nil && problem.HasTestRules() && !b.Generator.Whole {
		err = b.nameTests(problem, boards)
	}
	return boards, err
}

// DescribeDuplicates says how many of some new boards repeat an earlier one, in a line or none.
func DescribeDuplicates(kind *model.Kind, old, made []*model.Board) []string {
	seen, repeats := map[[sha256.Size]byte]bool{}, 0
	sizes := map[geom.Size]bool{}
	for _, b := range made {
		sizes[b.Dimensions()] = true
	}
	for i, b := range slices.Concat(old, made) {
		if sizes[b.Dimensions()] {
			input, _ := kind.FormatInput([]*model.Board{b}) // one that cannot be written is like no other
			sum := sha256.Sum256(input)
			if seen[sum] && i >= len(old) {
				repeats++
			}
			seen[sum] = true
		}
	}
	if repeats == 0 {
		return nil
	}
	return []string{i18n.T("of the %d new boards, %d {is|are} the same as another", len(made), repeats)}
}

func GetInputLength(test *model.TestCase) int {
	text, _ := test.FormatInput() // generated boards are whole
	return len(text)
}
