package custom

import (
	"iter"
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/model/schema"
)

// The keys of the limits that a described problem can have, besides those of its own names.
const (
	areaKey   = model.AreaKey
	cellsKey  = model.CellsKey
	gapsKey   = "gaps"
	buriedKey = "buried"
	endsKey   = "ends"
	sharedKey = "shared"
)

var limitKeys = []string{areaKey, cellsKey, gapsKey, endsKey, buriedKey, sharedKey}

// Only so many pieces have a limit on their number.
const mostCounted = 64

var anyCount = model.Range{Max: model.MaxGridCells}

func openLimit(key string, label i18n.Phrase, widest model.Range) *model.Constraint {
	return &model.Constraint{Key: key, Label: label, Default: widest, MaxRange: widest, Open: true}
}

// cellLimit bounds how many cells there are of some sort.
func cellLimit(key string, label i18n.Phrase, cells func(*model.Board) iter.Seq[geom.Cell]) *model.Constraint {
	limit := openLimit(key, label, anyCount)
	limit.Measure = func(b *model.Board) (count int) {
		for range cells(b) {
			count++
		}
		return count
	}
	limit.Point = func(b *model.Board, _ int) []scene.Mark {
		var v model.Violation
		for cell := range cells(b) {
			v.Point(cell)
		}
		return v.Marks
	}
	return limit
}

func where(cells iter.Seq[geom.Cell], keep func(geom.Cell) bool) iter.Seq[geom.Cell] {
	return func(yield func(geom.Cell) bool) {
		for cell := range cells {
			if keep(cell) && !yield(cell) {
				return
			}
		}
	}
}

func pinnedCells(b *model.Board) (cellList []geom.Cell) {
	for _, pin := range cells.ListNamedPoints(b.Content) {
		cellList = append(cellList, pin.Cell)
	}
	return cellList
}

func (p *problem) declareLimits() []*model.Constraint {
	limits := model.Sides(p.GetMaxSide(), p.GetMaxSide())
	for _, side := range limits {
		side.Open, side.Like = true, func(seen model.Range) model.Range { return seen.With(1) }
	}
	area := openLimit(areaKey, i18n.N("Rows × columns"), model.Range{Min: 1, Max: anyCount.Max})
	if !p.HasGrid() {
		area = openLimit(areaKey, area.Label, model.Range{Min: 1, Max: model.MaxBlankSide * model.MaxBlankSide})
	}
	area.Measure = func(b *model.Board) int { return b.Area().Rows() * b.Area().Cols() }
	limits = append(limits, area)
	if !p.HasGrid() {
		return slices.Concat(limits, p.wallLimits(), p.listLimits())
	}
	if p.Tokens {
		cells := openLimit(cellsKey, i18n.N("Each cell"), schema.IntegerRange)
		cells.Span, cells.Like = func(b *model.Board) (model.Range, bool) { return p.measureNumbers(p.ListFirstGrids(b)) }, model.AsSeen
		cells.Point = func(b *model.Board, most int) []scene.Mark {
			return cellLimit("", cells.Label, func(b *model.Board) iter.Seq[geom.Cell] {
				return where(b.Area().Cells(), func(c geom.Cell) bool { value, is := p.valueOf(b.At(c)); return is && value > most })
			}).Point(b, most)
		}
		limits = append(limits, cells)
	}
	return slices.Concat(limits, p.wallLimits(), p.listLimits(), p.pieceLimits())
}

// ListFirstGrids returns the board's content, with the other grids of its stack if it is in one.
func (p *problem) ListFirstGrids(b *model.Board) []cells.Content {
	return p.ListGrids(b, p.Elements[slices.IndexFunc(p.Elements, schema.Element.IsGrid)])
}

// countSymbol returns the number of cells with piece in ListFirstGrids.
func (p *problem) countSymbol(b *model.Board, piece int) (count int) {
	for _, content := range p.ListFirstGrids(b) {
		count += p.material.count(content, piece)
	}
	return count
}

// measureNumbers returns the range of the numbers in grids, if they have any.
func (p *problem) measureNumbers(grids []cells.Content) (seen model.Range, some bool) {
	for _, content := range grids {
		for cell := range content.Area().Cells() {
			if bounds, isNumber := p.getBounds(content.At(cell)); isNumber && some {
				seen = seen.With(bounds.Min).With(bounds.Max)
			} else if isNumber {
				seen, some = bounds, true
			}
		}
	}
	return seen, some
}

// walls lists the pieces that look like one, unless there is no grid.
func (p *problem) walls() []int {
	if !p.HasGrid() {
		return nil
	}
	return p.pieces.walls()
}

func (p *problem) wallLimits() (limits []*model.Constraint) {
	if len(p.walls()) > 0 {
		limits = append(limits, cellLimit(gapsKey, i18n.N("Gaps in the border"), func(b *model.Board) iter.Seq[geom.Cell] {
			return where(b.Dimensions().ListBorderCells(), func(c geom.Cell) bool { return !p.isWall(b.At(c)) })
		}), cellLimit(endsKey, i18n.N("Walls at the ends"), func(b *model.Board) iter.Seq[geom.Cell] {
			return where(listEndCells(b.Dimensions()), func(c geom.Cell) bool { return p.isWall(b.At(c)) })
		}))
		limits[0].ListCells, limits[1].ListCells = geom.Size.ListBorderCells, listEndCells
	}
	if len(p.walls()) > 0 && len(p.ListPointNames()) > 0 {
		limits = append(limits, cellLimit(buriedKey, i18n.N("Positions on walls"), func(b *model.Board) iter.Seq[geom.Cell] {
			return where(slices.Values(pinnedCells(b)), func(c geom.Cell) bool { return p.isWall(b.At(c)) })
		}))
	}
	if len(p.ListPointNames()) > 1 {
		limits = append(limits, cellLimit(sharedKey, i18n.N("Shared positions"), func(b *model.Board) iter.Seq[geom.Cell] {
			taken := map[geom.Cell]bool{}
			return where(slices.Values(pinnedCells(b)), func(c geom.Cell) bool {
				was := taken[c]
				taken[c] = true
				return was
			})
		}))
	}
	return limits
}

func (p *problem) listLimits() (limits []*model.Constraint) {
	for _, field := range p.ListScalarFields() {
		if p.IsDerived(field.Name) && !schema.IsSizeField(field.Name) {
			minCount := p.GetMinCount(field.Name)
			count := openLimit(field.Name, i18n.Plain(field.Name), model.Range{Min: minCount, Max: model.MaxNumber})
			if p.IsDerivedFrom(field.Name, -1) {
				count = openLimit(field.Name, count.Label, model.Range{Min: minCount, Max: model.MaxBlankSide})
			}
			count.Measure = func(b *model.Board) int { return p.GetCount(b, field.Name) }
			for _, list := range p.Elements {
				if _, isListCount := p.FindListCountedBy(field.Name); isListCount && list.IsList() && list.CountField == field.Name {
					count.CountedLists = append(count.CountedLists, list.GetKey())
				}
			}
			count.Like = func(seen model.Range) model.Range { return seen.With(1 + max(minCount, 0)) }
			if _, isListCount := p.FindListCountedBy(field.Name); !isListCount {
				count.Like = func(seen model.Range) model.Range { return seen.With(max(minCount, 1)) }
			}
			limits = append(limits, count)
		}
	}
	for _, list := range p.Elements {
		if list.Name != "" && p.Tokens {
			each := openLimit(list.Name, i18n.N("Each cell of %s", list.Name), schema.IntegerRange)
			each.Like, each.Span = model.AsSeen, func(b *model.Board) (model.Range, bool) { return p.measureNumbers(p.ListGrids(b, list)) }
			limits = append(limits, each)
		}
		for i, f := range list.Fields {
			if !list.IsList() || f.Type != model.IntegerField {
				continue
			}
			each := openLimit(f.Name, i18n.N("Each %s", f.Name), schema.IntegerRange)
			each.Like = model.AsSeen
			each.Span = func(b *model.Board) (model.Range, bool) { return p.GetRecords(b, list).GetIntegerRange(i) }
			limits = append(limits, each)
		}
	}
	return limits
}

// keyOf returns the key of the limit on a piece: its token, unless something else has that name.
func (p *problem) keyOf(piece int) string {
	token := p.listed[piece].Token
	taken := schema.IsSizeField(token) || slices.Contains(limitKeys, token) || slices.ContainsFunc(p.Elements, func(element schema.Element) bool {
		return element.Name == token || slices.ContainsFunc(element.Fields, func(f model.Field) bool { return f.Name == token })
	})
	if taken {
		return "piece-" + token
	}
	return token
}

func (p *problem) pieceLimits() (limits []*model.Constraint) {
	for piece := range min(len(p.listed), mostCounted) {
		limit := cellLimit(p.keyOf(piece), i18n.N("Cells of %q", p.listed[piece].Token), func(b *model.Board) iter.Seq[geom.Cell] {
			return where(b.Area().Cells(), func(c geom.Cell) bool { return b.At(c) == piece })
		})
		limit.Counts, limit.Piece = true, piece
		limit.Measure = func(b *model.Board) int { return p.countSymbol(b, piece) }
		limits = append(limits, limit)
	}
	return limits
}

func (p *problem) forbidden(b *model.Board) (violations []model.Violation) {
	for _, fault := range p.CheckBoard(b) {
		violations = append(violations, model.Violation{Message: fault.Error()})
	}
	for _, list := range p.Elements {
		if !list.IsList() {
			continue
		}
		records := p.GetRecords(b, list)
		if recordIndex, fieldIndex, found := records.FindOffBoard(b.Dimensions()); found {
			message := i18n.T("line %d of the list %s: %v is %s, off the board",
				recordIndex+1, list.FormatFields(), list.Fields[fieldIndex], records.GetString(recordIndex, fieldIndex))
			violations = append(violations, model.Violation{Message: message})
		}
	}
	return violations
}

// SuggestConstraints returns the limits that hold on every board and are unlikely to by chance.
func (p *problem) SuggestConstraints(boards []*model.Board) model.Limits {
	const mostMarkers = 8
	markers := slices.DeleteFunc(p.Brushes(), func(piece int) bool {
		_, isNumber := p.valueOf(piece)
		return isNumber || p.isWall(piece) || p.listed[piece].Glyph == cells.Floor
	})
	foregroundCount := len(slices.DeleteFunc(slices.Clone(markers), func(piece int) bool { return piece == 0 }))
	hasInterior := p.HasGrid() && slices.ContainsFunc(boards, func(b *model.Board) bool { return min(b.Area().Rows(), b.Area().Cols()) > 2 && !p.allWall(b) })
	suggested := p.SuggestSides(boards)
	for _, limit := range p.kind.Limits {
		expected := 0
		switch {
		case limit.Counts && slices.Contains(markers, limit.Piece) && foregroundCount > 0 && foregroundCount <= mostMarkers:
			expected = 1
		case limit.Counts:
			continue
		case limit.Key == endsKey && len(boards) > 2 && foregroundCount+len(p.ListPointNames()) == 0, // a path from corner to corner
			limit.Key == gapsKey && hasInterior, limit.Key == buriedKey, limit.Key == sharedKey:
		default:
			continue
		}
		if !slices.ContainsFunc(boards, func(b *model.Board) bool { return limit.Measure(b) != expected }) {
			suggested[limit.Key] = model.Exactly(expected)
		}
	}
	return suggested
}

// SuggestSides returns a limit for each side that the input does not give and that is the same on every board.
func (p *problem) SuggestSides(boards []*model.Board) model.Limits {
	suggested := model.Limits{}
	for _, limit := range p.kind.Limits {
		if limit.Counts || !schema.IsSizeField(limit.Key) || p.GetSide(slices.Index([]string{model.RowsKey, model.ColsKey}, limit.Key)).Field != "" {
			continue
		}
		if seen, some := limit.MeasureRange(boards...); some && seen.Min == seen.Max {
			suggested[limit.Key] = seen
		}
	}
	return suggested
}

func (p *problem) allWall(b *model.Board) bool {
	for cell := range b.Area().Cells() {
		if !p.isWall(b.At(cell)) {
			return false
		}
	}
	return true
}

// listEndCells yields the top left and the bottom right cell.
func listEndCells(size geom.Size) iter.Seq[geom.Cell] {
	return slices.Values(slices.Compact([]geom.Cell{geom.TopLeft, size.Area().Max}))
}

// IsStacked reports whether the first grid is one of a stack.
func (p *problem) IsStacked() bool {
	index := slices.IndexFunc(p.Elements, schema.Element.IsGrid)
	return index >= 0 && p.Elements[index].IsStack
}
