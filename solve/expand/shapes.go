package expand

import (
	"math/bits"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// defaultMaxRecords is the length to which a list may grow if no constraint bounds it.
const defaultMaxRecords = 100_000

// expandShapes expands the clues, the lists and the paths of the source.
func (b *builder) expandShapes(shapes *model.Shapes) error {
	for _, clues := range shapes.Clues {
		along := b.rows
		if clues.IsPerColumn {
			along = b.cols
		}
		if along.length > model.MaxMoves {
			return b.newCountError(clues.Param.Label, model.MaxMoves)
		}
		b.board = b.board.WithRecords(clues.Param, expandClues(clues.Records, along))
	}
	for _, list := range shapes.Lists {
		records, err := b.expandList(list, len(shapes.Layers) > 0)
		if err != nil {
			return err
		}
		b.board = b.board.WithRecords(list.Param, records)
	}
	for _, path := range shapes.Paths {
		if b.expansion.Mode != model.ExpandScale {
			continue
		}
		moves, err := b.scalePath(path)
		if err != nil {
			return err
		}
		b.board = b.board.WithText(path.Param, moves)
	}
	return nil
}

func expandClues(source *model.Records, along axis) *model.Records {
	if source.Len() != along.sourceLength { // Check reports it
		return source
	}
	expanded := model.NewRecordsBuilder(source.Fields(), along.length)
	for _, sourceLine := range along.listSourceLines() {
		expanded.Append(source.GetRecord(sourceLine - 1))
	}
	return expanded.Build()
}

// scalePath repeats each move once for each line of a block.
func (b *builder) scalePath(path model.Path) (string, error) {
	var scaled strings.Builder
	for _, letter := range path.Moves {
		count := 1
		if index := strings.IndexRune(path.Letters, letter); index >= 0 && index < len(geom.Directions) {
			count = b.rows.length / b.rows.sourceLength
			if geom.Direction(index).Across() {
				count = b.cols.length / b.cols.sourceLength
			}
		}
		if scaled.Len()+count > model.MaxMoves {
			return "", b.newCountError(path.Param.Label, model.MaxMoves)
		}
		scaled.WriteString(strings.Repeat(string(letter), count))
	}
	return scaled.String(), nil
}

// recordCopies is a record of the source, and which of its copies are made.
type recordCopies struct {
	index int
	figureMapping
	// keptCount of the totalCount copies are made, evenly spread.
	keptCount, totalCount int
}

// getMaxLength returns the most records that list may have, and the label of the constraint that says so.
func (b *builder) getMaxLength(list model.FigureList) (maxLength int, label i18n.Phrase) {
	limit := b.findLimit(func(limit *model.Constraint) bool { return slices.Contains(limit.CountedLists, list.Param.Key) })
	if list.HasFixedLength || limit == nil || len(limit.CountedLists) > 1 {
		return list.Records.Len(), list.Param.Label
	}
	if !b.isBounded(limit.Key) {
		return max(defaultMaxRecords, list.Records.Len()), limit.Label
	}
	countOffset := list.Records.Len() - limit.Measure(b.source)
	return max(min(b.allowed[limit.Key].Max+countOffset, model.MaxMoves), list.Records.Len()), limit.Label
}

// planCopies returns every copy of each record of list, and their number up to maxCount plus 1.
func (b *builder) planCopies(list model.FigureList, maxCount int) (plan []recordCopies, count int) {
	for index := range list.Records.Len() {
		var bounds geom.Area
		hasRectangle := false
		for i := range list.Figures {
			if from, to, found := list.Records.GetEnds(index, &list.Figures[i]); found {
				bounds, hasRectangle = bounds.With(from).With(to), hasRectangle || list.Figures[i].Kind == model.RectangleFigure
			}
		}
		figure := b.mapFigure(bounds, hasRectangle)
		plan = append(plan, recordCopies{index, figure, figure.countCopies(), figure.countCopies()})
		count = min(count+figure.countCopies(), maxCount+1)
	}
	return plan, count
}

// expandList copies the records of list. If there would be too many, a board with a grid keeps an even spread of them. On a
// board without one they are the picture, so scaling keeps one of each, and the other modes fail.
func (b *builder) expandList(list model.FigureList, hasGrid bool) (*model.Records, error) {
	maxLength, label := b.getMaxLength(list)
	plan, count := b.planCopies(list, maxLength)
	if count > maxLength {
		maxCopies := 1
		if hasGrid {
			maxCopies = findLargest(1, maxLength, func(maxCopies int) bool {
				keptCount := 0
				for _, record := range plan {
					keptCount += min(record.totalCount, maxCopies)
				}
				return keptCount <= maxLength
			})
		} else if b.expansion.Mode != model.ExpandScale && maxLength > list.Records.Len() {
			return nil, b.newCountError(label, maxLength)
		}
		for i := range plan {
			plan[i].keptCount = min(plan[i].totalCount, maxCopies)
		}
	}
	// Each round has a copy of every record in the source's order, so that updates and queries stay interleaved.
	expanded := model.NewRecordsBuilder(list.Records.Fields(), min(count, maxLength))
	for round := 0; len(plan) > 0; round++ {
		for _, copies := range plan {
			expanded.Append(b.copyRecord(list, copies, round))
		}
		plan = slices.DeleteFunc(plan, func(copies recordCopies) bool { return copies.keptCount == round+1 })
	}
	return expanded.Build(), nil
}

// copyRecord returns the copy of a record that is made in round.
func (b *builder) copyRecord(list model.FigureList, copies recordCopies, round int) []model.FieldValue {
	record := list.Records.GetRecord(copies.index)
	high, low := bits.Mul64(uint64(round), uint64(copies.totalCount))
	copyIndex, _ := bits.Div64(high, low, uint64(copies.keptCount))
	for i := range list.Figures {
		figure := &list.Figures[i]
		from, to, found := list.Records.GetEnds(copies.index, figure)
		if !found {
			continue
		}
		newFrom, newTo, _ := copies.getCopy(from, to, int(copyIndex))
		if copies.keptCount == 1 && copies.totalCount > 1 && figure.Kind != model.RectangleFigure {
			newFrom, newTo = b.getAnchor(from), b.getAnchor(to)
		}
		figure.SetEnds(list.Records.Fields(), record, newFrom, newTo)
	}
	return record
}
