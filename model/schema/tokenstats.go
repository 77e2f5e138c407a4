package schema

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"boardlab/model"
)

// MaxTokenSymbols is the number of symbols that an input format with token cells can list.
const MaxTokenSymbols = 10_000

// TokenStats summarises the cells of some grids.
type TokenStats struct {
	// Counts has the number of cells of each token, except integers of several characters. It stops changing once it has
	// more than MaxTokenSymbols keys.
	Counts map[string]int
	// Integers is the range of the integer cells, if HasIntegers is set.
	Integers    model.Range
	HasIntegers bool
	// BorderTokens has one key if all border cells have that token, and otherwise several of their tokens.
	BorderTokens map[string]bool
	// HasInterior says that a grid has more than two rows, and that there is more than one token.
	HasInterior bool
	// hasReals says that a decimal number is counted as the two integers around it.
	hasReals bool
}

// CollectTokenStats returns the statistics of the grids in inputs. The error is that of Scan on the first input that fails.
func (f *Format) CollectTokenStats(inputs [][]byte) (*TokenStats, error) {
	stats := &TokenStats{Counts: map[string]int{}, BorderTokens: map[string]bool{}, hasReals: f.HasRealCells()}
	for _, input := range inputs {
		scanned, err := f.Scan(input)
		if err != nil {
			return nil, err
		}
		for _, rows := range scanned.Grids {
			stats.addGrid(rows, f.Cells)
		}
	}
	return stats, nil
}

func (s *TokenStats) addToken(token string, count int) {
	value, isInteger := ParseInteger(token)
	if !isInteger && s.hasReals && IsDecimal(token) {
		number, _ := strconv.ParseFloat(token, 64) // it is a decimal number
		s.addToken(strconv.Itoa(IntegerRange.Clamp(int(math.Floor(number)))), 1)
		s.addToken(strconv.Itoa(IntegerRange.Clamp(int(math.Ceil(number)))), 1)
		return
	}
	if isInteger && !s.HasIntegers {
		s.Integers, s.HasIntegers = model.Exactly(value), true
	} else if isInteger {
		s.Integers = s.Integers.With(value)
	}
	if len(s.Counts) <= MaxTokenSymbols && (!isInteger || len(token) == 1) {
		s.Counts[token] += count
	}
}

func (s *TokenStats) addGrid(rows []Line, syntax CellSyntax) {
	var asciiCounts [utf8.RuneSelf]int // avoids a map lookup for each cell of a large grid
	for rowIndex, row := range rows {
		text, isBorderRow := row.Trimmed, rowIndex == 0 || rowIndex == len(rows)-1
		if syntax.SpaceIsCell {
			text = row.Raw
		}
		var tokens []string
		switch {
		case syntax.Tokens:
			tokens = strings.Fields(text)
		case isBorderRow || utf8.RuneCountInString(text) != len(text):
			tokens = strings.Split(text, "")
		default:
			for _, character := range []byte(text) {
				asciiCounts[character%utf8.RuneSelf]++
			}
			s.BorderTokens[text[:1]], s.BorderTokens[text[len(text)-1:]] = true, true
		}
		for columnIndex, token := range tokens {
			s.addToken(token, 1)
			if len(s.BorderTokens) < 2 && (isBorderRow || columnIndex == 0 || columnIndex == len(tokens)-1) {
				s.BorderTokens[token] = true
			}
		}
	}
	for character, count := range asciiCounts {
		if count > 0 {
			s.addToken(string(rune(character)), count)
		}
	}
	s.HasInterior = s.HasInterior || len(rows) > 2 && len(s.Counts) > 1
}
