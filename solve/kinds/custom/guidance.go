package custom

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/schema"
)

// Guide implements model.ConstraintGuesser.
func (p *problem) Guide(unguided *model.Problem, boards []*model.Board, constraints model.Limits) *model.Problem {
	return unguided.WithRuleSet(func(v *model.RuleSet) { p.guide(v, boards, constraints) })
}

func (p *problem) guide(v *model.RuleSet, like []*model.Board, limits model.Limits) {
	v.Guidance = model.Guidance{Dependent: p.FindDependentPart(like)}
	if _, isLimited := limits[cellsKey]; !isLimited && p.HasGrid() {
		v.Guidance.UnseenPieces = slices.DeleteFunc(p.findUnseenDigits(like), func(piece int) bool {
			return piece < len(p.listed) && limits[p.keyOf(piece)].Max > 0
		})
	}
	v.Guidance.UnseenPieces = append(v.Guidance.UnseenPieces, p.findPiecesOfFurtherGrids(like)...)
	unseen := v.Guidance.UnseenPieces
	if len(unseen) == 0 {
		return
	}
	v.Forbidden = func(b *model.Board) []model.Violation {
		for _, piece := range unseen {
			if p.material.count(b.Content, piece) > 0 {
				return []model.Violation{{Message: i18n.T("none of your boards has the cell %q", p.GetSymbol(piece).Token)}}
			}
		}
		return p.forbidden(b)
	}
}

// findUnseenDigits returns the pieces for the numbers that lie between those on boards and are on none of them, if every
// number has one digit. Such numbers may be codes, where those in between have no meaning.
func (p *problem) findUnseenDigits(boards []*model.Board) (unseen []int) {
	const maxDigit = 9
	if !p.Tokens && !strings.ContainsAny(p.Pieces, "0123456789") {
		return nil
	}
	var seen [2*maxDigit + 1]bool
	var grids []cells.Content
	for _, b := range boards {
		grids = append(grids, p.ListFirstGrids(b)...)
	}
	for _, content := range grids {
		previous := -1
		for cell := range content.Area().Cells() {
			if piece := content.At(cell); piece != previous {
				value, isNumber := p.valueOf(piece)
				if previous = piece; isNumber && max(value, -value) > maxDigit {
					return nil
				} else if isNumber {
					seen[value+maxDigit] = true
				}
			}
		}
	}
	for index := range seen {
		if seen[index] || !slices.Contains(seen[:index], true) || !slices.Contains(seen[index:], true) {
			continue
		}
		if piece, err := p.ParseSymbol(strconv.Itoa(index - maxDigit)); err == nil {
			unseen = append(unseen, piece)
		}
	}
	return unseen
}

// occurrence is one line of a part on one of the user's boards.
type occurrence struct {
	board *model.Board
	words []string
}

// collectOccurrences returns the first lines of a part on each of boards.
func (p *problem) collectOccurrences(boards []*model.Board, element schema.Element) (occurrences []occurrence) {
	const maxLines = 2000
	maxLinesPerBoard := max(maxLines/max(len(boards), 1), 2)
	for _, b := range boards {
		if !element.IsList() {
			var words []string
			for _, f := range element.Fields {
				words = append(words, p.FormatField(b, f))
			}
			occurrences = append(occurrences, occurrence{b, words})
			continue
		}
		records := p.GetRecords(b, element)
		for recordIndex := range min(records.Len(), maxLinesPerBoard) {
			words := make([]string, len(element.Fields))
			for fieldIndex := range words {
				words[fieldIndex] = records.GetString(recordIndex, fieldIndex)
			}
			if !slices.Contains(words, "") || element.Tags == nil {
				occurrences = append(occurrences, occurrence{b, words})
			}
		}
	}
	return occurrences
}

// quantity is a number that the length of a word or of a line may follow.
type quantity func(occurrence) int

// listQuantities returns the sides, the area, the numbers outside lists, and the numbers on a line of part.
func (p *problem) listQuantities(element schema.Element) []quantity {
	parse := func(written string) int { value, _ := schema.ParseInteger(written); return value }
	quantities := []quantity{
		func(o occurrence) int { return o.board.Area().Rows() },
		func(o occurrence) int { return o.board.Area().Cols() },
		func(o occurrence) int { return o.board.Area().Rows() * o.board.Area().Cols() },
	}
	for _, f := range p.ListScalarFields() {
		if f.Type == model.IntegerField && !slices.Contains(element.Fields, f) {
			quantities = append(quantities, func(o occurrence) int { return parse(p.FormatField(o.board, f)) })
		}
	}
	for index, f := range element.Fields {
		if f.Type == model.IntegerField {
			quantities = append(quantities, func(o occurrence) int { return parse(o.words[index]) })
		}
	}
	return quantities
}

// followsQuantity reports whether one of quantities is length plus offset on every occurrence.
func followsQuantity(occurrences []occurrence, quantities []quantity, length quantity, offset int) bool {
	return slices.ContainsFunc(quantities, func(q quantity) bool {
		return !slices.ContainsFunc(occurrences, func(o occurrence) bool { return q(o) != length(o)+offset })
	})
}

func isConstant(occurrences []occurrence, q quantity) bool {
	first := q(occurrences[0])
	return !slices.ContainsFunc(occurrences, func(o occurrence) bool { return q(o) != first })
}

// FindDependentPart returns the first part of the description whose length may follow the size of the grid or a value in
// a way that the description does not state, or "" if boards show that there is none.
func (p *problem) FindDependentPart(boards []*model.Board) string {
	for _, element := range p.Elements {
		if element.Fields == nil {
			continue
		}
		occurrences := p.collectOccurrences(boards, element)
		if element.UntilEnd && len(boards) > 0 || element.EndsInText() || p.mayBeNumberRow(element, occurrences) {
			return element.FormatFields()
		}
		for index, f := range element.Fields {
			if f.Type == model.WordField && !p.isKeyword(element, index, occurrences) {
				return f.String()
			}
		}
	}
	return ""
}

// isKeyword reports whether occurrences show that the length of the word field at index follows nothing else: it is a
// decimal number, a keyword or a single letter, and not a row of a second grid or a string of commands.
func (p *problem) isKeyword(element schema.Element, index int, occurrences []occurrence) bool {
	if len(occurrences) == 0 {
		return false
	}
	isDecimal := func(written string) bool {
		_, err := strconv.ParseFloat(written, 64)
		return err == nil && strings.Contains(written, ".")
	}
	if !slices.ContainsFunc(occurrences, func(o occurrence) bool { return !isDecimal(o.words[index]) }) {
		return true
	}
	quantities, length := p.listQuantities(element), func(o occurrence) int { return utf8.RuneCountInString(o.words[index]) }
	if followsQuantity(occurrences, quantities, length, 0) || followsQuantity(occurrences, quantities, length, 1) {
		return false
	}
	if isConstant(occurrences, length) {
		return length(occurrences[0]) == 1 || !slices.ContainsFunc(quantities, func(q quantity) bool { return isConstant(occurrences, q) })
	}
	// Lengths that differ within one list cannot follow a value of the board.
	for i := 1; i < len(occurrences) && !schema.IsSizeField(element.CountField); i++ {
		if occurrences[i].board == occurrences[i-1].board && length(occurrences[i]) != length(occurrences[i-1]) {
			return true
		}
	}
	return false
}

// mayBeNumberRow reports whether a line of only numbers may be a row of a second grid or an array: the count of its
// fields, or the count of the digits in its one field, equals a side or a value on every occurrence.
func (p *problem) mayBeNumberRow(element schema.Element, occurrences []occurrence) bool {
	const minListItemWidth = 3 // a list of pairs is too common to be suspected
	if len(occurrences) == 0 || element.IsInline || !p.HasGrid() || slices.ContainsFunc(element.Fields, func(f model.Field) bool {
		return f.Type != model.IntegerField && !f.IsCoordinate() || p.IsDerived(f.Name) || f.IsCoordinate() && !schema.IsSizeField(element.CountField)
	}) {
		return false
	}
	quantities := p.listQuantities(element)
	quantities = quantities[:len(quantities)-len(slices.DeleteFunc(slices.Clone(element.Fields), model.Field.IsCoordinate))] // without its own fields
	if len(element.Fields) == 1 {
		digitCount := func(o occurrence) int { return len(o.words[0]) }
		return followsQuantity(occurrences, quantities, digitCount, 0)
	}
	if element.IsList() && !schema.IsSizeField(element.CountField) && len(element.Fields) < minListItemWidth {
		return false
	}
	return followsQuantity(occurrences, quantities, func(occurrence) int { return len(element.Fields) }, 0)
}

// chooseTemplate sets d.like to one of the user's boards. Where the problem is rigid, that board has the values that
// were asked for, and size unless that is zero.
func (d *draft) chooseTemplate(size geom.Size) error {
	if len(d.Like) == 0 {
		return i18n.Errorf("there are no boards of your own that would fit this shape")
	}
	candidates := slices.DeleteFunc(slices.Clone(d.Like), func(b *model.Board) bool {
		differs := func(param *model.Param) bool {
			return d.Asked.Has(param) && !d.Asked.Get(param).Equal(b.Values.Get(param))
		}
		return d.isRigid() && (size != geom.Size{} && b.Dimensions() != size || slices.ContainsFunc(d.kind.Values, differs))
	})
	if len(candidates) == 0 && d.Guidance.Dependent != "" {
		return i18n.Errorf("the length of %q may depend on the size of the grid or on a value, so only the sizes and values of your own boards fit",
			d.Guidance.Dependent)
	} else if len(candidates) == 0 {
		return i18n.Errorf("the input format does not cover a part of this input, so only the sizes and values of your own boards fit")
	}
	d.like = candidates[d.IntN(len(candidates))]
	return nil
}

// isRigid reports whether the draft must keep the size and the values of one of the user's boards. Without such boards
// there is no word to copy into a word field, and chooseTemplate refuses.
func (d *draft) isRigid() bool {
	hasWord := func(element schema.Element) bool {
		return slices.ContainsFunc(element.Fields, func(f model.Field) bool { return f.Type == model.WordField })
	}
	return d.kind.FixedSize || d.Guidance.Dependent != "" || len(d.Like) == 0 && slices.ContainsFunc(d.Elements, hasWord)
}
