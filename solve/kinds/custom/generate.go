package custom

import (
	"math/rand/v2"
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/schema"
)

func (p *problem) densitySetting() *model.Param {
	density := &model.Param{
		Key: "density", Label: i18n.N("Density, in %"), About: i18n.N("How many cells in a hundred are not the background."),
		Min: 0, Max: 100, Default: 30,
	}
	if p.listed[0].Glyph == cells.Heat {
		density.Default = 100
	}
	return density
}

func (p *problem) generators() (all []*model.Generator) {
	if !p.HasGrid() {
		return p.listBlankGenerators()
	}
	for _, s := range shapes {
		if s.thin.None() || !p.kind.Square && !p.kind.FixedSize {
			all = append(all, &model.Generator{Name: s.name, Title: s.title, About: s.about, Boards: p.maker(func(d *draft) error { return d.lay(s) })})
		}
	}
	return append(all, &model.Generator{
		Name: "vary", Title: i18n.N("Your own, varied"), About: i18n.N("One of your own boards, at its own size, with a few small changes."), Boards: p.maker((*draft).vary),
	})
}

// draft is a board being generated.
type draft struct {
	*problem
	*rand.Rand
	model.GeneratorArgs
	cells []int
	// like is the user's board that it keeps the positions and values of, if it does.
	like *model.Board
	// listFill, if set, gives the count of a list in place of a random one.
	listFill func(allowed model.Range) int
	// design is nil unless the board is built for one. anchors then has the indexes of the cells for its markers and points,
	// and patternCells the cells for its list, if it has no grid.
	design       *model.Design
	anchors      []int
	patternCells []geom.Cell
	// listRandom, if set, replaces Rand once the scalar values are chosen.
	listRandom *rand.Rand
}

func (p *problem) maker(begin func(*draft) error) func(*rand.Rand, model.GeneratorArgs) ([]*model.Board, error) {
	return func(random *rand.Rand, r model.GeneratorArgs) ([]*model.Board, error) {
		const tries = 20
		for range tries {
			d := &draft{problem: p, Rand: random, GeneratorArgs: r}
			if err := begin(d); err != nil {
				return nil, err
			}
			b := d.finish()
			if b == nil {
				continue
			}
			if faults := p.CheckBoard(b); faults != nil {
				return nil, faults[0]
			}
			return []*model.Board{b}, nil
		}
		return nil, r.NeedsRoom()
	}
}

func (d *draft) between(r model.Range) int { return r.Min + d.IntN(r.Max-r.Min+1) }

func (d *draft) demands(key string) bool { return d.Limits.Or(key, anyCount).Max == 0 }

// isFree reports whether a piece can be on any number of cells.
func (d *draft) isFree(piece int) bool {
	return piece >= min(len(d.listed), mostCounted) || d.Limits.Or(d.keyOf(piece), anyCount).Max >= len(d.cells)
}

// numberRange returns the numbers that a cell can hold, if cells are numbers.
func (d *draft) numberRange() (model.Range, bool) {
	_, numeric := d.valueOf(0)
	r := d.Limits.Or(cellsKey, schema.IntegerRange)
	if r == schema.IntegerRange {
		r = d.Heat.With(1)
	}
	return r, d.Tokens && (numeric || d.Heat != model.Range{})
}

// getSeenNumber returns the piece for value or, if that is one of the unseen digits, for the next number that is not.
func (d *draft) getSeenNumber(value int) int {
	for slices.Contains(d.Guidance.UnseenPieces, d.ofNumber(value)) {
		value++
	}
	return d.ofNumber(value)
}

// listFreeSymbols returns the symbols that can be on any number of cells, other than numeric tokens.
func (d *draft) listFreeSymbols() []int {
	return slices.DeleteFunc(d.Brushes(), func(piece int) bool {
		_, isNumber := d.valueOf(piece)
		return !d.isFree(piece) || isNumber && d.Tokens || slices.Contains(d.Guidance.UnseenPieces, piece)
	})
}

// fillers returns what gives the piece for an open cell, for a wall, and for a cell that may hold anything.
func (d *draft) fillers() (floor, wall, anything func() int) {
	free := d.listFreeSymbols()
	numbers, numeric := d.numberRange()
	if len(free) == 0 && !numeric {
		free = []int{0}
	}
	if len(free) > 1 && free[0] == 0 && !d.listed[0].Drawn() {
		free = free[1:]
	}
	realPlaces := d.findRealPlaces()
	anything = func() int {
		if realPlaces > 0 && numeric {
			return d.generateRealPiece(numbers, realPlaces)
		}
		if numeric && (len(free) == 0 || d.IntN(4) > 0) {
			return d.getSeenNumber(d.between(numbers))
		}
		return free[d.IntN(len(free))]
	}
	floor = func() int {
		if value, isNumber := d.valueOf(0); isNumber && numeric {
			return d.getSeenNumber(numbers.Clamp(value))
		}
		return 0
	}
	if walls := d.walls(); len(walls) > 0 {
		return floor, func() int { return walls[0] }, anything
	} else if numeric {
		return floor, func() int { return d.ofNumber(numbers.Max) }, anything
	}
	return floor, func() int { return free[len(free)-1] }, anything
}

func (d *draft) lay(s shape) error {
	border := 0
	if d.demands(gapsKey) {
		border = 1
	}
	if s.thin.Row > 0 {
		d.Rows = max(d.Limits[model.RowsKey].Min, 1+2*border)
	} else if s.thin.Col > 0 {
		d.Cols = max(d.Limits[model.ColsKey].Min, 1+2*border)
	}
	if err := d.settleSize(); err != nil {
		return err
	}
	inner := geom.Size{Rows: d.Rows - 2*border, Cols: d.Cols - 2*border}
	if inner.Rows < 1 || inner.Cols < 1 {
		return d.NeedsRoom()
	}
	d.cells = make([]int, d.Rows*d.Cols)
	floor, blocked, anything := d.fillers()
	if s.mixed {
		blocked = anything
	}
	plan, background := s.draw(d.Rand, inner, d.Of(d.kind.Settings[0])), floor()
	for i, isBlocked := range plan.blocked {
		at := d.Index(inner.CellAt(i).Plus(geom.TopLeft.Times(border)))
		d.cells[at] = background
		if isBlocked {
			d.cells[at] = blocked()
		}
	}
	return nil
}

func (d *draft) vary() error {
	if err := d.chooseTemplate(geom.Size{}); err != nil {
		return err
	}
	d.Size = d.like.Dimensions()
	for cell := range d.Area().Cells() {
		d.cells = append(d.cells, d.like.At(cell))
	}
	floor, _, anything := d.fillers()
	for range 1 + d.IntN(3) {
		switch at, other := d.IntN(len(d.cells)), d.IntN(len(d.cells)); {
		case d.IntN(3) == 0 && d.cells[at] != d.cells[other]:
			d.cells[at], d.cells[other] = d.cells[other], d.cells[at]
		case d.cells[at] == floor() || d.listed[0].Drawn():
			d.cells[at] = anything()
		default:
			d.cells[at] = floor()
		}
	}
	return nil
}

// finish brings the cells within the limits, and adds the positions and values. It returns nil if it cannot.
func (d *draft) finish() *model.Board {
	if !d.HasGrid() {
		return d.addValues(&model.Board{Content: d.generateBlank()})
	}
	open := d.wallRound()
	d.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	for rank, anchor := range d.anchors {
		if index := slices.Index(open, anchor); index >= 0 && rank < len(open) {
			open[rank], open[index] = open[index], open[rank]
		}
	}
	d.countPieces(open)
	pins := d.placePins(open)
	b := &model.Board{Content: d.material.filled(d.Size, d.cells)}
	for i, cell := range pins {
		b.Content = b.Content.(cells.NamedPointHolder).MoveNamedPoint(i, cell)
	}
	return d.addValues(b)
}

// addValues completes b, which has its content. It returns nil if the result is outside a limit.
func (d *draft) addValues(b *model.Board) *model.Board {
	if d.design != nil { // the values are then the same at every size
		d.Rand, d.listRandom = d.design.NewRandom(model.ValueGene), d.Rand
	}
	b.Values = d.values(b)
	b = d.Conform(d.spreadCountedPieces(b))
	for _, limit := range d.kind.Limits {
		// The size is the caller's to choose.
		if allowed := d.Limits.Or(limit.Key, limit.MaxRange); allowed != limit.MaxRange && !schema.IsSizeField(limit.Key) && limit.Key != areaKey {
			if seen, some := limit.MeasureRange(b); some && !(allowed.Has(seen.Min) && allowed.Has(seen.Max)) {
				return nil
			}
		}
	}
	return b
}

// wallRound builds the wall all round if there must be one, and returns the cells that are left.
func (d *draft) wallRound() (open []int) {
	walled := make([]bool, len(d.cells))
	if d.demands(gapsKey) {
		wall := d.walls()[0]
		for cell := range d.Size.ListBorderCells() {
			if at := d.Index(cell); !d.isWall(d.cells[at]) {
				d.cells[at] = wall
			}
			walled[d.Index(cell)] = true
		}
	}
	for _, at := range []int{0, len(d.cells) - 1} {
		if d.demands(endsKey) && d.isWall(d.cells[at]) {
			d.cells[at] = 0
		}
	}
	for at := range d.cells {
		if !walled[at] {
			open = append(open, at)
		}
	}
	return open
}

// countPieces takes away and adds pieces until each is within its limit. It takes the background's cells first.
func (d *draft) countPieces(open []int) {
	floor, _, anything := d.fillers()
	for _, limit := range d.kind.Limits {
		allowed := d.Limits.Or(limit.Key, limit.MaxRange)
		if !limit.Counts || allowed == limit.MaxRange {
			continue
		}
		count, instead := 0, floor
		for _, piece := range d.cells {
			if piece == limit.Piece {
				count++
			}
		}
		wanted := allowed.Clamp(count)
		if d.like == nil && !d.isFree(limit.Piece) && !d.isWall(limit.Piece) && limit.Piece != 0 {
			wanted = d.between(model.Range{Min: allowed.Min, Max: max(allowed.Min, min(allowed.Max, len(open)/2))})
		} else if limit.Piece == 0 {
			instead = anything
		}
		for _, takes := range []func(int) bool{func(piece int) bool { return piece == floor() }, d.isFree} {
			for i := 0; i < len(open) && count != wanted; i++ {
				if cell := &d.cells[open[i]]; count > wanted && *cell == limit.Piece {
					*cell, count = instead(), count-1
				} else if count < wanted && *cell != limit.Piece && takes(*cell) {
					*cell, count = limit.Piece, count+1
				}
			}
		}
	}
}

// placePins keeps positions apart and off walls where it must, and mostly where it need not.
func (d *draft) placePins(open []int) (pins []geom.Cell) {
	floor, _, _ := d.fillers()
	for i := range d.ListPointNames() {
		if d.isRigid() { // the numbers that were taken for a position may be lengths
			pin := cells.ListNamedPoints(d.like.Content)[i].Cell
			if d.isWall(d.cells[d.Index(pin)]) && !d.isWall(d.like.At(pin)) {
				d.cells[d.Index(pin)] = floor()
			}
			pins = append(pins, pin)
			continue
		}
		offWalls, apart := d.demands(buriedKey) || d.IntN(8) > 0, d.demands(sharedKey) || d.IntN(8) > 0
		suits := func(at int) bool {
			return !(offWalls && d.isWall(d.cells[at])) && !(apart && slices.Contains(pins, d.CellAt(at)))
		}
		at := d.IntN(len(d.cells))
		if i < len(d.anchors) {
			at = d.anchors[i]
		} else if d.like != nil && d.IntN(4) > 0 {
			at = d.Index(cells.ListNamedPoints(d.like.Content)[i].Cell)
		}
		if found := slices.IndexFunc(open, suits); !suits(at) && found >= 0 {
			at = open[found]
		} else if !suits(at) && len(open) > i {
			at = open[i]
			d.cells[at] = floor()
		}
		pins = append(pins, d.CellAt(at))
	}
	return pins
}
