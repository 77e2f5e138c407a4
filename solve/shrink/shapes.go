package shrink

import (
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// cutShapes tries to drop layers and moves, to empty and crop the further layers, and to make rectangles smaller.
func (s *shrinker) cutShapes(board func() *model.Board, try func(*model.Board) bool) {
	kind := s.test.Problem.Kind
	getShapes := func() *model.Shapes { return kind.GetShapes(board()) }
	s.cutRuns(func() int { return len(getShapes().Layers) }, func(from, to int) bool {
		shapes := getShapes()
		if shapes.Layers[from].Stack == nil || shapes.Layers[from].Stack != shapes.Layers[to-1].Stack {
			return false
		}
		smaller, ok := shapes.SpliceStack(board(), from, to)
		return ok && try(kind.Conform(smaller))
	})
	for index := 1; index < len(getShapes().Layers); index++ {
		s.cutLayer(func() model.Layer { return getShapes().Layers[index] }, func(layer model.Layer, content cells.Content) bool {
			return try(kind.Conform(board().WithLayer(layer, content)))
		})
	}
	for _, path := range getShapes().Paths {
		s.cutRuns(func() int { return len(board().Values.Text(path.Param)) }, func(from, to int) bool {
			moves := board().Values.Text(path.Param)
			return to-from < len(moves) && try(kind.Conform(board().WithText(path.Param, moves[:from]+moves[to:])))
		})
	}
	const maxHalvedRecords = 8
	for _, list := range getShapes().Lists {
		for index := 0; index < list.Records.Len() && list.Records.Len() <= maxHalvedRecords; index++ {
			for isSmaller := true; isSmaller; {
				isSmaller = slices.ContainsFunc(halveRectangles(board(), list, index), try)
			}
		}
	}
}

func (s *shrinker) cutLayer(getLayer func() model.Layer, try func(model.Layer, cells.Content) bool) {
	for _, line := range []geom.Cell{{Row: 1}, {Col: 1}, geom.TopLeft} {
		countLines := func() int {
			if size := getLayer().Content.Dimensions(); getLayer().HasOwnSize {
				return max(line.Row*size.Rows, line.Col*size.Cols)
			}
			return 0
		}
		s.cutRuns(countLines, func(from, to int) bool {
			layer := getLayer()
			smaller, err := layer.Content.Reshape(layer.Content.Dimensions().Inserted(line.Times(from+1), line.Times(from-to)))
			return err == nil && try(layer, smaller)
		})
	}
	s.cutRuns(func() int { return getLayer().Content.Cuts()[0].Len }, func(from, to int) bool {
		layer := getLayer()
		return try(layer, layer.Content.Cuts()[0].Without(from, to))
	})
}

// halveRectangles returns boards in which a rectangle of one record of list is replaced by one of its halves.
func halveRectangles(board *model.Board, list model.FigureList, recordIndex int) (boards []*model.Board) {
	records := board.Values.GetRecords(list.Param)
	for _, figure := range list.Figures {
		from, to, found := records.GetEnds(recordIndex, &figure)
		if !found || figure.Kind != model.RectangleFigure {
			continue
		}
		area := geom.Span(from, to)
		for _, half := range []geom.Cell{{Row: area.Rows() / 2}, {Col: area.Cols() / 2}} {
			for _, ends := range [][2]geom.Cell{{area.Min.Plus(half), area.Max}, {area.Min, area.Max.Minus(half)}} {
				record := records.GetRecord(recordIndex)
				figure.SetEnds(records.Fields(), record, ends[0], ends[1])
				boards = append(boards, board.WithRecords(list.Param, records.Splice(recordIndex, recordIndex+1, record)))
			}
		}
	}
	return boards
}
