package schema

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"boardlab/model"
	"boardlab/model/task"
)

// maxSampledLineCount bounds the lines that the search for a layout holds, besides those of the largest input. Each
// takes about 80 bytes.
const maxSampledLineCount = 200_000

// inferFromSubset searches for a layout on some of inputs, and then only reads the others by it. An input that does not
// fit joins the subset, and the search is repeated.
func (in Inferrer) inferFromSubset(inputs [][]byte, previous *model.InputFormat) (model.InferenceResult, error) {
	indexes := chooseSubset(inputs)
	for {
		subset := make([][]byte, len(indexes))
		for i, index := range indexes {
			subset[i] = inputs[index]
		}
		found, err := in.inferFromAll(subset, previous)
		if mismatch, isMismatch := errors.AsType[*model.FormatMismatchError](err); isMismatch {
			return model.InferenceResult{}, &model.FormatMismatchError{Input: indexes[mismatch.Input], Err: mismatch.Err}
		}
		if err != nil || len(indexes) == len(inputs) {
			return found.InferenceResult, err
		}
		mismatchIndex := in.findMismatch(inputs, indexes, found.format)
		if mismatchIndex < 0 {
			found.Alternatives = nil // they have read only the subset
			found.Kind, err = in.ChooseSymbols(inputs, found.format)
			return found.InferenceResult, err
		}
		position, _ := slices.BinarySearch(indexes, mismatchIndex)
		indexes = slices.Insert(indexes, position, mismatchIndex)
	}
}

// chooseSubset returns, in ascending order, the indexes of the input with the most lines, and of as many of the shortest
// as fit in maxSampledLineCount.
func chooseSubset(inputs [][]byte) []int {
	lineCounts, indexes := make([]int, len(inputs)), make([]int, len(inputs))
	for i, input := range inputs {
		lineCounts[i], indexes[i] = bytes.Count(input, []byte("\n")), i
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return lineCounts[a] - lineCounts[b] })
	count, total := 0, 0
	for count < len(indexes)-1 && total+lineCounts[indexes[count]] <= maxSampledLineCount {
		count, total = count+1, total+lineCounts[indexes[count]]
	}
	indexes = slices.Delete(indexes, count, len(indexes)-1)
	slices.Sort(indexes)
	return indexes
}

// findMismatch returns the index of the first input outside sampledIndexes that format does not read, or -1.
func (in Inferrer) findMismatch(inputs [][]byte, sampledIndexes []int, format model.InputFormat) int {
	fits, _ := task.ParallelMap(context.Background(), len(inputs), func(_ context.Context, i int) (bool, error) { // no call fails
		if _, isSampled := slices.BinarySearch(sampledIndexes, i); isSampled {
			return true, nil
		}
		kind, err := in.ChooseSymbols(inputs[i:i+1], format)
		if err == nil {
			_, err = kind.ParseInput(inputs[i])
		}
		return err == nil, nil
	})
	return slices.Index(fits, false)
}
