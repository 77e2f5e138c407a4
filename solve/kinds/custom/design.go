package custom

import (
	"math"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
)

// wallLevel is the lowest level that is a wall.
const wallLevel = 0.5

// ListPatterns implements model.Designer.
func (*problem) ListPatterns() (all []model.Pattern) {
	for _, p := range patterns {
		all = append(all, p.Pattern)
	}
	return all
}

// NewDesignGenerator implements model.Designer.
func (p *problem) NewDesignGenerator(design model.Design) *model.Generator {
	return &model.Generator{Name: "design", Boards: p.maker(func(d *draft) error {
		d.design = &design
		if err := d.settleSize(); err != nil {
			return err
		}
		if design.FillsLists {
			d.listFill = getMaxListLength
		}
		if !p.HasGrid() {
			d.listPatternCells()
			return nil
		}
		levels := d.drawLevels(d.Size)
		d.chooseAnchors(levels)
		d.applyTexture(levels)
		d.paintLevels(levels)
		return nil
	})}
}

// hasGradedCells reports whether the cells are ordered values, and not floor and walls.
func (d *draft) hasGradedCells() bool { return d.HasGrid() && len(d.walls()) == 0 }

// drawLevels returns the design's pattern, oriented, with its border and noise.
func (d *draft) drawLevels(size geom.Size) []float32 {
	design := d.design
	// A corridor of low values is one only if it is enclosed, with one outlet.
	borderOption := design.Choose(model.BorderGene, 8)
	isEnclosed := borderOption == 1 || borderOption == 0 && d.hasGradedCells() || d.demands(gapsKey)
	margin := model.SwitchValue(isEnclosed && min(size.Rows, size.Cols) > 2)
	inner := geom.Size{Rows: size.Rows - 2*margin, Cols: size.Cols - 2*margin}
	orientation := geom.Orientations[design.Choose(model.OrientationGene, len(geom.Orientations))]
	drawnSize := inner.Oriented(geom.Orientation{Transposed: orientation.Transposed}).To
	getLevel := patterns[design.Pattern].newLevels(patternArgs{drawnSize, design.NewRandom(model.LayoutGene), design.Motif,
		design.Genes[model.LayoutGene] == 0})
	levels := slices.Repeat([]float32{1}, size.Rows*size.Cols)
	placement := geom.Placement{From: drawnSize.Area(), To: geom.TopLeft.Times(1 + margin), Orientation: orientation}
	for cell := range drawnSize.Area().Cells() {
		levels[size.Index(placement.Map(cell))] = getLevel(cell.Row-1, cell.Col-1)
	}
	if margin > 0 && borderOption == 0 && !d.demands(gapsKey) {
		corner := placement.Map(geom.TopLeft)
		outlet := geom.Cell{Row: size.Rows, Col: corner.Col}
		if corner.Row == 2 {
			outlet.Row = 1
		}
		levels[size.Index(outlet)] = levels[size.Index(corner)]
	}
	random := design.NewRandom(model.NoiseGene)
	for range []int{0, 0, 0, 1, 3, size.Rows, len(levels) / 30, len(levels) / 8}[design.Choose(model.NoiseGene, 8)] {
		levels[random.IntN(len(levels))] = random.Float32()
	}
	return levels
}

// chooseAnchors sets the cells that the markers and the named points go to.
func (d *draft) chooseAnchors(levels []float32) {
	random := d.design.NewRandom(model.MarkerGene)
	findOpen := func(from int) int {
		return from + max(slices.IndexFunc(levels[from:], func(level float32) bool { return level < wallLevel }), 0)
	}
	pickOpen := func() int {
		return findOpen(d.Index(geom.Cell{Row: 1 + int(random.Float64()*float64(d.Rows)), Col: 1 + int(random.Float64()*float64(d.Cols))}))
	}
	findFarthest := func(from int) int {
		_, farthest := measureDistances(d.Size, levels, from)
		return farthest
	}
	switch d.design.Choose(model.MarkerGene, 8) {
	case 0:
		start := findOpen(0)
		d.anchors = []int{start, findFarthest(start)}
	case 1:
		start := findFarthest(pickOpen())
		d.anchors = []int{start, findFarthest(start)}
	case 2:
		start := pickOpen()
		d.anchors = []int{start, findFarthest(start)}
	case 3:
		d.anchors = []int{findOpen(0), len(levels) - 1}
	default:
		d.anchors = []int{pickOpen(), pickOpen()}
	}
	if d.design.Genes[model.MarkerGene] != 0 && random.IntN(2) == 0 {
		slices.Reverse(d.anchors)
	}
	if d.anchors[0] == d.anchors[1] {
		d.anchors[1] = len(levels) - 1 - d.anchors[0]
	}
}

// applyTexture varies the levels of graded cells within the floor and the walls, or inverts them.
func (d *draft) applyTexture(levels []float32) {
	random, option := d.design.NewRandom(model.TextureGene), d.design.Choose(model.TextureGene, 8)
	if !d.hasGradedCells() || option < 3 {
		return
	}
	var distances []int32
	farthest := 0
	if option >= 6 {
		distances, farthest = measureDistances(d.Size, levels, d.anchors[0])
	}
	for i, level := range levels {
		switch {
		case option == 3:
			levels[i] = 1 - level
		case option == 4:
			levels[i] = (level + random.Float32()) / 2
		case option == 5:
			levels[i] = level*0.9 + random.Float32()*0.1
		case distances[i] >= 0: // a ramp along the corridor
			levels[i] = 0.99 * float32(distances[i]) / float32(max(distances[farthest], 1))
		}
	}
}

// paintLevels sets the cells.
func (d *draft) paintLevels(levels []float32) {
	d.cells = make([]int, len(levels))
	floor, wall, anything := d.fillers()
	floorPiece, wallPiece := floor(), wall()
	symbols := d.listFreeSymbols()
	getPiece := d.newGradedPalette(symbols)
	if _, isNumeric := d.numberRange(); !d.hasGradedCells() && isNumeric {
		getPiece = func(float32) int { return anything() }
	} else if !d.hasGradedCells() {
		getPiece = func(float32) int { return floorPiece }
	}
	isGraded := d.hasGradedCells()
	for i, level := range levels {
		if d.cells[i] = wallPiece; isGraded || level < wallLevel {
			d.cells[i] = getPiece(level)
		}
	}
	for _, anchor := range d.anchors {
		if !isGraded {
			d.cells[anchor] = floorPiece
		}
	}
	if _, isNumeric := d.numberRange(); isNumeric || !isGraded {
		d.scatterSymbols(slices.DeleteFunc(symbols, func(piece int) bool { return piece == floorPiece || piece == wallPiece && !isGraded }))
	}
}

// newGradedPalette maps levels to all the numbers or symbols, or to a part of them.
func (d *draft) newGradedPalette(symbols []int) func(level float32) int {
	random := d.design.NewRandom(model.PaletteGene)
	values, isNumeric := d.numberRange()
	if !isNumeric {
		if d.isFree(0) && !slices.Contains(symbols, 0) || len(symbols) == 0 {
			symbols = append([]int{0}, symbols...)
		}
		symbols = slices.Clone(symbols)
		if d.listed[0].Drawn() || d.listed[0].Token == "0" {
			slices.SortFunc(symbols, func(a, b int) int { return strings.Compare(d.listed[a].Token, d.listed[b].Token) })
		}
		values = model.Range{Max: len(symbols) - 1}
	}
	width := []int{1, 2, 4, 9, 30, 1000}[random.IntN(6)]
	switch d.design.Choose(model.PaletteGene, 6) {
	case 1, 2:
		values.Min = values.Clamp(-width * random.IntN(2))
		values.Max = values.Clamp(values.Min + width + max(-values.Min, 0))
	case 3:
		values.Min = values.Clamp(values.Max - width)
	case 4:
		if !isNumeric {
			random.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
		}
	}
	realPlaces := d.findRealPlaces()
	return func(level float32) int {
		value := values.Clamp(values.Min + int(float64(level)*float64(values.Max-values.Min+1)))
		switch {
		case !isNumeric:
			return symbols[value]
		case realPlaces > 0:
			return d.generateRealPiece(model.Range{Min: value, Max: values.Clamp(value + 1)}, realPlaces)
		}
		return d.getSeenNumber(value)
	}
}

// scatterSymbols puts each of symbols on no cell, on one, on a few or on many, and never on a wall.
func (d *draft) scatterSymbols(symbols []int) {
	random, cellCount := d.design.NewRandom(model.PaletteGene), len(d.cells)
	for index, symbol := range symbols {
		count := []int{0, 1, 1, 2, 5, cellCount / 50, cellCount / 12, cellCount / 4, cellCount, 4 * cellCount}[random.IntN(10)] / max(len(symbols)/3, 1)
		if d.design.Genes[model.PaletteGene] == 0 {
			count = 1
		}
		for placedCount := range count {
			at := random.IntN(cellCount)
			if placedCount == 0 && index < len(d.anchors) && !d.hasMarkers() {
				at = d.anchors[index]
			}
			if !d.isWall(d.cells[at]) && (placedCount == 0 || !slices.Contains(d.anchors, at)) {
				d.cells[at] = symbol
			}
		}
	}
}

// hasMarkers reports whether some symbol is unique.
func (d *draft) hasMarkers() bool {
	return slices.ContainsFunc(d.kind.Limits, func(limit *model.Constraint) bool {
		return limit.Counts && d.Limits.Or(limit.Key, anyCount) == model.Exactly(1)
	})
}

// listPatternCells sets the cells of a board without a grid to the walls of the pattern, in a corner if the board is large.
func (d *draft) listPatternCells() {
	const maxSide = 600
	if d.design.Choose(model.ListGene, 2) == 1 {
		return
	}
	side := maxSide
	for _, limit := range d.kind.Limits {
		if limit.CountedLists != nil {
			side = min(side, 1+int(math.Sqrt(2*float64(getMaxListLength(d.Limits.Or(limit.Key, limit.MaxRange))))))
		}
	}
	window := geom.Size{Rows: min(d.Rows, side), Cols: min(d.Cols, side)}
	offset := geom.Cell{Row: d.Rows - window.Rows, Col: d.Cols - window.Cols}.Times(d.design.Choose(model.MarkerGene, 2))
	for index, level := range d.drawLevels(window) {
		if level >= wallLevel {
			d.patternCells = append(d.patternCells, window.CellAt(index).Plus(offset))
		}
	}
}

// pickRectangle returns two corners. A design may ask for rectangles that are nearly the whole board, or small.
func (d *draft) pickRectangle() (from, to geom.Cell) {
	from, to = d.pickCell(), d.pickCell()
	if d.design == nil {
		return from, to
	}
	switch d.design.Choose(model.ListGene, 4) {
	case 0:
		return geom.Cell{Row: 1 + from.Row/16, Col: 1 + from.Col/16}, geom.Cell{Row: d.Rows - to.Row/16, Col: d.Cols - to.Col/16}
	case 1:
		return from, d.Area().Clamp(from.Plus(geom.Cell{Row: d.IntN(3), Col: d.IntN(3)}))
	}
	return from, to
}

// pickDesignedValue returns a value in allowed if the design asks for maximal values, or for small ones.
func (d *draft) pickDesignedValue(allowed model.Range, isInList bool) (value int, isPicked bool) {
	if d.design == nil {
		return 0, false
	}
	switch option := d.design.Choose(model.ValueGene, 5); {
	case option == 0 && (!isInList || d.IntN(4) > 0):
		return allowed.Max, true
	case option == 1:
		return allowed.Clamp(d.IntN(8)), true
	case option == 2: // log-uniform
		return allowed.Clamp(int(math.Pow(float64(max(allowed.Max, 1)), d.Float64()))), true
	}
	return 0, false
}
