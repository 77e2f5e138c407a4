package schema

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/model/textfile"
)

// Inferrer infers an input format in three stages: it searches for a candidate layout, gives types and names to its
// fields, and leaves the symbols of the grid to its two functions. Each of them fails if format does not read all inputs.
type Inferrer struct {
	// ChooseSymbols returns the kind for a new format, with symbols chosen from the grids of inputs.
	ChooseSymbols func(inputs [][]byte, format model.InputFormat) (*model.Kind, error)
	// ExtendSymbols returns the kind for an existing format, with the symbols in inputs that it lacks added.
	ExtendSymbols func(inputs [][]byte, format model.InputFormat) (*model.Kind, error)
}

// Infer returns a kind that reads all inputs. If previous is not nil, it is tried first, as it is and with rows and cols
// swapped. An error that one input causes is a model.FormatMismatchError.
func (in Inferrer) Infer(inputs [][]byte, previous *model.InputFormat) (model.InferenceResult, error) {
	for i, input := range inputs {
		if err := textfile.CheckUTF8(input); err != nil {
			return model.InferenceResult{}, &model.FormatMismatchError{Input: i, Err: err}
		}
	}
	if previous != nil {
		swapped := *previous
		swapped.Input = strings.NewReplacer(model.RowsKey, model.ColsKey, model.ColsKey, model.RowsKey).Replace(previous.Input)
		for _, format := range []model.InputFormat{*previous, swapped} {
			if kind, err := in.ExtendSymbols(inputs, format); err == nil {
				return model.InferenceResult{Kind: kind, Sized: true}, nil
			}
		}
	}
	return in.inferFromSubset(inputs, previous)
}

// inferFromAll searches for a layout with every one of inputs in memory as a sample.
func (in Inferrer) inferFromAll(inputs [][]byte, previous *model.InputFormat) (inference, error) {
	best, err := in.inferWithMode(inputs, previous, dropBlankLines)
	for _, mode := range []blankLineMode{keepSpaceLines, keepEmptyLines} {
		// Empty lines that the format accounts for are separators, and not text.
		if mode == keepEmptyLines && err == nil && best.isCanonical || !slices.ContainsFunc(inputs, mode.keepsMoreLines) {
			continue
		}
		if other, otherErr := in.inferWithMode(inputs, previous, mode); otherErr == nil && other.explainsBlankLines && (err != nil || other.cost < best.cost) {
			best, err = other, nil
		}
	}
	return best, err
}

// inference is the result of inferWithMode.
type inference struct {
	model.InferenceResult
	// format has no symbols yet.
	format model.InputFormat
	// cost is that of the searchNode.
	cost float64
	// isCanonical says that neither the seed nor an input with empty lines needs a verbatim copy to be written back.
	isCanonical bool
	// explainsBlankLines says that a blank line is a row of the grid or text, in a way that the samples support.
	explainsBlankLines bool
}

func (in Inferrer) inferWithMode(inputs [][]byte, previous *model.InputFormat, mode blankLineMode) (inference, error) {
	samples, err := task.ParallelMap(context.Background(), len(inputs), func(_ context.Context, i int) (*sample, error) {
		return newSample(inputs[i], mode), nil
	})
	if err != nil {
		return inference{}, err
	}
	if emptyIndex := slices.IndexFunc(samples, func(s *sample) bool { return s.lines == nil }); emptyIndex >= 0 {
		return inference{}, &model.FormatMismatchError{Input: emptyIndex, Err: model.AtLine(1, i18n.Errorf("the input is empty"))}
	}
	seedIndex := chooseSeed(samples)
	readings, mismatchIndex := searchReadings(samples, samples[seedIndex])
	if err := checkIsBoard(samples, readings); err != nil {
		return inference{}, err
	}
	if readings == nil && mismatchIndex >= 0 && mode == dropBlankLines {
		return inference{}, &model.FormatMismatchError{Input: mismatchIndex, Err: in.explainMismatch(inputs[mismatchIndex], inputs[seedIndex])}
	}
	if readings == nil {
		return inference{}, i18n.Errorf("no grid was found in it")
	}
	best := readings[0]
	for i := range readings {
		if previous != nil {
			readings[i].format.Looks = previous.Looks
		}
	}
	result, err := in.buildResult(inputs, readings)
	if err != nil {
		return inference{}, err
	}
	isCanonical := !needsVerbatim(result.Kind, inputs[seedIndex]) && !slices.ContainsFunc(inputs, func(input []byte) bool {
		return keepEmptyLines.keepsMoreLines(input) && needsVerbatim(result.Kind, input)
	})
	if !isCanonical {
		result.Guesses = append(result.Guesses, i18n.T("Its blank lines or extra spaces follow no pattern. A test keeps them until it is edited."))
	}
	grid, _ := best.layout.findGrid()
	return inference{
		InferenceResult: result, cost: best.cost, format: readings[0].format, isCanonical: isCanonical,
		explainsBlankLines: mode == keepSpaceLines && grid.cells == characterCellsWithSpace || best.layout.isSized() && isCanonical,
	}, nil
}

// buildResult returns the first of readings, with those of the others that read all inputs as its alternatives.
func (in Inferrer) buildResult(inputs [][]byte, readings []reading) (result model.InferenceResult, err error) {
	for i, r := range readings {
		kind, err := in.ChooseSymbols(inputs, r.format)
		built := model.InferenceResult{Kind: kind, Guesses: r.assumptions, Sized: r.isSized, IsTentative: r.isTentative}
		switch {
		case i == 0 && err != nil:
			return result, err
		case i == 0:
			result = built
		case err == nil && parsesAll(kind, inputs):
			result.Alternatives = append(result.Alternatives, built)
		}
	}
	if result.Alternatives != nil && result.Guesses == nil {
		result.Guesses = []string{i18n.T("Another input format fits the samples too.")}
	}
	return result, nil
}

func parsesAll(kind *model.Kind, inputs [][]byte) bool {
	return !slices.ContainsFunc(inputs, func(input []byte) bool {
		_, err := kind.ParseInput(input)
		return err != nil
	})
}

// checkIsBoard returns an error if a sample is more likely a faulty grid, or rows of unequal length, than the first of readings.
func checkIsBoard(samples []*sample, readings []reading) error {
	var best reading
	if readings != nil {
		best = readings[0]
	}
	for i, s := range samples {
		var err error
		if !best.explainsSize {
			err = findMalformedGrid(s)
		}
		if err == nil && (!best.isSized || best.isTentative) {
			err = findRaggedRows(s)
		}
		if err != nil {
			return &model.FormatMismatchError{Input: i, Err: err}
		}
	}
	return nil
}

// findRaggedRows returns an error if most lines of s are the rows of a triangle or a hexagon, each one or two cells longer
// or shorter than the one before.
func findRaggedRows(s *sample) error {
	const minRowCount = 3
	for _, kind := range []cellKind{tokenCells, characterCells} {
		start, step := len(s.lines)-1, 0
		for turnCount := 0; start > 0; start-- {
			width, previousWidth := s.getRowWidth(start, kind), s.getRowWidth(start-1, kind)
			difference := width - previousWidth
			if difference == -step {
				turnCount++
			}
			if min(width, previousWidth) == 0 || difference == 0 || difference*difference > 4 || step != 0 && difference*difference != step*step ||
				turnCount > 1 {
				break
			}
			step = difference
		}
		if rowCount := len(s.lines) - start; rowCount >= minRowCount && start <= 2 && (start > 0 || rowCount > minRowCount) {
			return s.lines[start].WrapError(i18n.Errorf("the rows from here on differ in length, as in a triangle or a hexagon, so they are not a grid"))
		}
	}
	return nil
}

// chooseSeed returns the index of the sample to search on. It prefers many lines, where few layouts match by chance, up
// to the number at which the search becomes slow.
func chooseSeed(samples []*sample) int {
	const maxPreferredLines = 300
	getScore := func(s *sample) int {
		if len(s.lines) > maxPreferredLines {
			return -len(s.lines)
		}
		return len(s.lines)
	}
	return slices.Index(samples, slices.MaxFunc(samples, func(a, b *sample) int { return cmp.Compare(getScore(a), getScore(b)) }))
}

// computeGridShare returns the bytes of the grid in match, as a fraction of those of the grid and an uncounted list.
func (c candidateLayout) computeGridShare(match caseMatch) float64 {
	gridBytes, listBytes := 0, 0
	for i, segment := range c.segments {
		for _, line := range match.getLines(i) {
			if segment.kind == GridElement {
				gridBytes += len(line.Raw)
			} else if segment.untilEnd {
				listBytes += len(line.Raw)
			}
		}
	}
	return float64(gridBytes) / float64(gridBytes+listBytes)
}

func needsVerbatim(kind *model.Kind, input []byte) bool {
	boards, err := kind.ParseInput(input)
	if err != nil {
		return false // the caller of Infer reads it again, and reports the error
	}
	_, found := kind.GetVerbatim(boards)
	return found
}

// findMalformedGrid returns an error if s starts with rows and cols, and at least half but not all of its rows follow
// with that width. Such an input is more likely a faulty grid than one of an unusual layout.
func findMalformedGrid(s *sample) error {
	header := caseMatch{s, []lineRange{{0, 1}}}
	rowCount, _ := header.getInteger(fieldRef{wordNumber: 1})
	columnCount, _ := header.getInteger(fieldRef{wordNumber: 2})
	presentCount := min(rowCount, len(s.lines)-1)
	for _, kind := range []cellKind{characterCells, tokenCells} {
		fittingCount := 0
		for i := 1; i <= presentCount; i++ {
			if s.getRowWidth(i, kind) == columnCount {
				fittingCount++
			}
		}
		if columnCount < 2 || fittingCount == rowCount || 2*fittingCount < presentCount || fittingCount == 0 {
			continue
		}
		for i := 1; i <= presentCount; i++ {
			if width := cmp.Or(s.getRowWidth(i, kind), s.lines[i].countCharacters()); width != columnCount {
				return s.lines[i].WrapError(i18n.Errorf("this row has %d {cell|cells}, but the board is %d wide", width, columnCount))
			}
		}
		return model.AtLine(s.getLastLine().Number+1, i18n.Errorf("expected %d {row|rows}, but the text ends after %d", rowCount, len(s.lines)-1))
	}
	return nil
}

// explainMismatch returns an error that says where input departs from the format inferred from seed alone.
func (in Inferrer) explainMismatch(input, seed []byte) error {
	result, err := in.Infer([][]byte{seed}, nil)
	if err == nil {
		_, err = in.ExtendSymbols([][]byte{input}, result.Kind.InputFormat)
	}
	if err == nil {
		return i18n.Errorf("it is not laid out as the other inputs are")
	}
	return i18n.Errorf("%w (it is not laid out as the other inputs are)", err)
}
