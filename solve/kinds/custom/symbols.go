package custom

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/schema"
	"boardlab/model/task"
)

// collectTokenStats returns the statistics of the grids that format finds in inputs.
func collectTokenStats(inputs [][]byte, format model.InputFormat) (*schema.TokenStats, error) {
	p, err := newProblem(format)
	if err != nil {
		return nil, err
	}
	return p.CollectTokenStats(inputs)
}

// extendSymbols implements schema.Inferrer.ExtendSymbols. It also widens the range of the heat map.
func extendSymbols(inputs [][]byte, format model.InputFormat) (*model.Kind, error) {
	stats, err := collectTokenStats(inputs, format)
	if err != nil {
		return nil, err
	}
	tokens := tokensOf(format)
	for _, token := range listSortedTokens(stats) {
		if !slices.Contains(tokens, token) && (!schema.IsInteger(token) || !format.Tokens) {
			tokens = append(tokens, token)
		}
	}
	format.Pieces = strings.Join(tokens, gapOf(format))
	if stats.HasIntegers && (format.Heat != model.Range{} || isHeatMap(stats)) {
		previous := cmp.Or(format.Heat, stats.Integers)
		format.Heat = stats.Integers.With(previous.Min).With(previous.Max)
	}
	kind, err := Describe(format)
	if err != nil {
		return nil, err
	}
	// Collecting the statistics has not checked that the points are on the board.
	_, err = task.ParallelMap(context.Background(), len(inputs), func(_ context.Context, i int) (bool, error) {
		_, err := kind.ParseInput(inputs[i])
		return true, err
	})
	return kind, err
}

// chooseSymbols implements schema.Inferrer.ChooseSymbols. It also chooses the background, a wall and the heat map.
func chooseSymbols(inputs [][]byte, format model.InputFormat) (*model.Kind, error) {
	provisional := format
	provisional.Pieces += "." + gapOf(format) + "#" // a format without symbols is invalid
	stats, err := collectTokenStats(inputs, provisional)
	if err != nil {
		return nil, err
	}
	if len(stats.Counts) == 0 && !stats.HasIntegers { // the input has no grid
		return Describe(provisional)
	}
	if stats.HasIntegers && stats.Integers.Min >= 0 && stats.Integers.Max <= 9 {
		// The digits in between are only for painting: model.Guidance keeps them out of generated boards.
		for digit := stats.Integers.Min; digit <= stats.Integers.Max; digit++ {
			stats.Counts[strconv.Itoa(digit)] += 0
		}
	} else if format.Tokens {
		maps.DeleteFunc(stats.Counts, func(token string, _ int) bool { return schema.IsInteger(token) })
	}
	wall := ""
	if len(stats.BorderTokens) == 1 && stats.HasInterior && !isHeatMap(stats) && stats.Counts["#"] == 0 {
		wall = slices.Collect(maps.Keys(stats.BorderTokens))[0]
	}
	background := chooseBackground(stats, wall)
	foreground := slices.DeleteFunc(listSortedTokens(stats), func(token string) bool { return token == background })
	format.Pieces = strings.Join(append([]string{background}, foreground...), gapOf(format))
	if isHeatMap(stats) {
		format.Heat = stats.Integers.With(stats.Integers.Min + 1)
	}
	if slices.Contains(foreground, wall) && format.Looks == "" {
		format.Looks = lookLine(wall, cells.Wall, 0)
	}
	return Describe(format)
}

// listSortedTokens returns the counted tokens: # first, then those that sort before the digits, then the rest.
func listSortedTokens(stats *schema.TokenStats) []string {
	getRank := func(token string) int {
		switch {
		case token == "#":
			return 0
		case token < "0":
			return 1
		}
		return 2
	}
	return slices.SortedFunc(maps.Keys(stats.Counts), func(a, b string) int { return cmp.Or(getRank(a)-getRank(b), strings.Compare(a, b)) })
}

// isHeatMap reports whether the cells are quantities. A grid of 0 and 1 is one of floor and pieces.
func isHeatMap(stats *schema.TokenStats) bool {
	return stats.HasIntegers && (stats.Integers.Min < 0 || stats.Integers.Max > 1 || stats.Integers.Min == 1)
}

// chooseBackground returns "." or " " if it occurs, or else the integer nearest to 0, or else the most frequent token.
// It avoids # and wall.
func chooseBackground(stats *schema.TokenStats, wall string) string {
	for _, token := range []string{".", " "} {
		if stats.Counts[token] > 0 {
			return token
		}
	}
	if nearestToZero := strconv.Itoa(stats.Integers.Clamp(0)); stats.HasIntegers && nearestToZero != wall {
		return nearestToZero
	}
	isWall := func(token string) bool { return token == "#" || token == wall }
	candidates := slices.DeleteFunc(listSortedTokens(stats), func(token string) bool { return isWall(token) || stats.Counts[token] == 1 })
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(listSortedTokens(stats), isWall)
	}
	if len(candidates) == 0 {
		candidates = listSortedTokens(stats)
	}
	return slices.MaxFunc(candidates, func(a, b string) int { return stats.Counts[a] - stats.Counts[b] })
}
