package constraint

import (
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/i18n"
)

// MaxListedArea is the area of the largest board on which a function can be applied to listed cells.
const MaxListedArea = 4_000_000

// The pieces of the layer of some listed cells.
const (
	unlistedPiece = iota
	listedPiece
)

// layer is what a function reads in place of the first grid: a named grid, or the cells that a point of a list is on.
type layer struct {
	name  string
	param *model.Param
	point *point
	// hasOwnSize says that its cells are not the board's.
	hasOwnSize bool
}

// declareLayers leaves out the grids of a stack, whose names are not identifiers.
func (s *Set) declareLayers(blank *model.Board) {
	for _, named := range s.kind.GetShapes(blank).Layers {
		if named.Param != nil {
			s.layers = append(s.layers, &layer{name: named.Name, param: named.Param, hasOwnSize: named.HasOwnSize})
		}
	}
	for _, p := range s.points {
		if s.grid == nil && p.row != nil && p.col != nil && p.row.scope != nil {
			s.layers = append(s.layers, &layer{name: p.name, point: p})
		}
	}
}

func (s *Set) findLayer(at token) *layer {
	if index := slices.IndexFunc(s.layers, func(l *layer) bool { return at.kind == nameToken && l.name == at.text }); index >= 0 {
		return s.layers[index]
	}
	return nil
}

// parseGridName parses the name of a grid and its comma, if they come next.
func (p *parser) parseGridName() (named *layer, text string) {
	if named = p.set.findLayer(p.peek()); named == nil || named.param == nil {
		return nil, ""
	}
	p.next()
	p.expect(",")
	return named, named.name + ", "
}

// parseCells parses the cells that t is about: symbols or, on a board without a grid, a listed point or its negation.
func (p *parser) parseCells(t *term) (text string) {
	if p.set.grid != nil || p.set.layers == nil {
		t.symbols, text = p.parseSymbols()
		return text
	}
	t.symbols = []int{listedPiece}
	if p.accept("!") {
		t.symbols, text = []int{unlistedPiece}, "!"
	}
	at := p.next()
	if t.layer = p.set.findLayer(at); t.layer == nil {
		p.fail(at, i18n.Errorf("expected listed cells, such as %s, or all the others, such as !%s", p.set.layers[0].name, p.set.layers[0].name))
	}
	return text + at.text
}

func (t *term) readsListedCells() bool { return t.layer != nil && t.layer.point != nil }

// newAreaRule returns the limit on a board whose listed cells a function reads.
func (s *Set) newAreaRule() *rule {
	r := newRule(newComparison(s.newAreaNode(), less|equal, newConstant(MaxListedArea)))
	r.isAreaLimit = true
	return r
}

// getContent returns the cells of l, or the first grid if l is nil. found is false past MaxListedArea.
func (e *evaluation) getContent(l *layer) (content cells.Content, found bool) {
	size := e.board.Dimensions()
	switch {
	case l == nil:
		return e.board.Content, true
	case l.param != nil && len(e.board.Values.Get(l.param).Layers) > 0:
		return e.board.Values.Get(l.param).Layers[0], true
	case l.param != nil || size.Rows > MaxListedArea/size.Cols:
		return nil, false
	}
	listed := grid.New(size)
	for _, index := range listIndexes(size, e.listEndpointCells(endpoint{point: l.point})) {
		listed.Cells[index] = listedPiece
	}
	return listed, true
}

// withContent returns e with content in place of the first grid.
func (e *evaluation) withContent(content cells.Content) *evaluation {
	other := *e
	other.board = e.board.WithContent(content)
	return &other
}

// repairLayer edits l towards the goal, as repairCells does the first grid. current is the evaluation before this round.
func (r *repairer) repairLayer(l *layer, current *evaluation) {
	content, found := (&evaluation{Set: r.Set, board: r.board, values: slices.Clone(r.values)}).getContent(l)
	if !found || l.point != nil && r.args.IsRigid {
		return
	}
	inner, goal := *r, *r.goal
	goal.buckets = nil
	inner.layer, inner.goal, inner.values, inner.draft = l, &goal, slices.Clone(r.values), newGridDraft(content)
	inner.addLayerBuckets()
	inner.paintBorders()
	inner.repairPaths()
	inner.moveCounts()
	inner.blockGoalPaths(current)
	for _, t := range r.usedTerms {
		if t.layer == l && t.kind == layerCountTerm && countSymbols(inner.draft.Wide, t.symbols) < r.values[t.index] {
			r.maxCounts[t] = countSymbols(inner.draft.Wide, t.symbols)
		}
	}
	if l.point == nil {
		r.board = r.board.WithLayer(model.Layer{Param: l.param}, inner.draft.assignTo(content))
	} else {
		r.board = inner.relistCells()
	}
}

// addLayerBuckets gives moveCounts the number of cells that each counted symbol of the layer should have. Listed cells keep theirs.
func (r *repairer) addLayerBuckets() {
	addBucket := func(count int, symbols ...int) {
		r.goal.buckets, r.values = append(r.goal.buckets, &term{index: len(r.values), symbols: symbols}), append(r.values, count)
	}
	remainingCount := len(r.draft.Cells)
	for _, t := range r.usedTerms {
		if t.layer != r.layer || t.kind != layerCountTerm {
			continue
		}
		shortage := r.values[t.index] - countSymbols(r.draft.Wide, t.symbols)
		for _, piece := range t.symbols {
			if !slices.ContainsFunc(r.goal.buckets, func(bucket *term) bool { return bucket.symbols[0] == piece }) {
				oldCount := r.draft.Count(piece)
				count := max(oldCount+shortage, 0)
				shortage, remainingCount = shortage-(count-oldCount), remainingCount-count
				addBucket(count, piece)
			}
		}
	}
	if r.goal.buckets == nil && r.layer.point != nil {
		remainingCount -= r.draft.Count(listedPiece)
		addBucket(r.draft.Count(listedPiece), listedPiece)
	}
	if r.goal.buckets != nil {
		addBucket(remainingCount)
	}
}

// relistCells returns the board with its list of cells as in the draft. A record whose cell is no longer listed moves to a new one.
func (r *repairer) relistCells() *model.Board {
	d, p := r.draft, r.layer.point
	list := p.row.scope.list
	records := r.board.Values.GetRecords(list)
	getCell := func(record []model.FieldValue) geom.Cell {
		r.values[p.row.index], r.values[p.col.index] = record[p.row.fieldIndex].Integer, record[p.col.fieldIndex].Integer
		return p.getCell(r.values)
	}
	isNew, template := buildMask(d.Wide, []int{listedPiece}), []model.FieldValue(nil)
	builder, spare := model.NewRecordsBuilder(records.Fields(), records.Len()), [][]model.FieldValue(nil)
	for index := range records.Len() {
		record := records.GetRecord(index)
		if !records.HasField(index, p.row.fieldIndex) {
			builder.Append(record)
		} else if template = record; d.Has(getCell(record)) && d.At(getCell(record)) == listedPiece {
			isNew[d.Index(getCell(record))] = false
			builder.Append(record)
		} else {
			spare = append(spare, record)
		}
	}
	if template == nil && list.DefaultRecords.Len() > 0 {
		template = list.DefaultRecords.GetRecord(0)
	} else if template == nil {
		template = make([]model.FieldValue, len(records.Fields()))
	}
	for _, index := range listShuffledIndexes(r.random, len(isNew)) {
		if !isNew[index] {
			continue
		}
		record, cell := slices.Clone(template), d.CellAt(int(index))
		if len(spare) > 0 {
			record, spare = spare[0], spare[1:]
		}
		record[p.row.fieldIndex].Integer, record[p.col.fieldIndex].Integer = p.row.field.FromBoardCoordinate(cell.Row),
			p.col.field.FromBoardCoordinate(cell.Col)
		builder.Append(record)
	}
	if relisted := builder.Build(); relisted.Len() == records.Len() || r.isAdjustable(p.row.scope.length) {
		return r.board.WithRecords(list, relisted)
	}
	return r.board
}
