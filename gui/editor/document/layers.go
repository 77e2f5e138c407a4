package document

import (
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// cachedShapes is the shapes of the board with an identity.
type cachedShapes struct {
	board  model.Identity
	kind   *model.Kind
	shapes *model.Shapes
}

// GetShapes returns the shapes of the board in view.
func (d *State) GetShapes() *model.Shapes {
	if board, kind := d.Board(), d.Kind(); d.shapes.board != board.Identity() || d.shapes.kind != kind {
		d.shapes = cachedShapes{board.Identity(), kind, kind.GetShapes(board)}
	}
	return d.shapes.shapes
}

// IsGridless reports whether the board in view is of a format that has no grid.
func (d *State) IsGridless() bool {
	return d.Kind().Geometry != nil && !d.Board().IsRaw() && !d.GetShapes().HasGrid()
}

// GetLayerIndex returns the index, among the layers of the board in view, of the one that is shown and edited.
func (d *State) GetLayerIndex() int {
	if d.layerIndex == 0 {
		return 0
	}
	return max(min(d.layerIndex, len(d.GetShapes().Layers)-1), 0)
}

// ShowLayer chooses the layer that is shown and edited.
func (d *State) ShowLayer(index int) {
	d.Finish()
	d.layerIndex = max(index, 0)
	d.announce(ChangeEvent{OtherLayer: true})
}

// GetLayerBoard returns the board in view with the layer in view as its content.
func (d *State) GetLayerBoard() *model.Board {
	if index := d.GetLayerIndex(); index > 0 {
		return d.Board().WithContent(d.GetShapes().Layers[index].Content)
	}
	return d.Board()
}

// getLayer returns the layer in view. For the board's own content, that is the zero Layer.
func (d *State) getLayer() model.Layer {
	if index := d.GetLayerIndex(); index > 0 {
		return d.GetShapes().Layers[index]
	}
	return model.Layer{}
}

// replaceLayer returns board with content in layer. If that has grown, as it does to take a pasted block, all that follows
// its size grows too.
func replaceLayer(kind *model.Kind, board *model.Board, layer model.Layer, content cells.Content) *model.Board {
	if size := content.Dimensions(); layer.Param != nil && !layer.HasOwnSize && size != layer.Content.Dimensions() {
		corner := board.Area().Max.Plus(content.Area().Max).Minus(layer.Content.Area().Max)
		if grown, err := cells.Grow(board.Content, corner); err == nil {
			board = board.WithContent(grown)
		}
	}
	return kind.Conform(board.WithLayer(layer, content))
}

// SetBoard changes the values of the board in view, as part of a gesture. What depends on them follows.
func (d *State) SetBoard(board *model.Board) {
	if !board.Values.Equal(d.Board().Values) && !d.refusesBoardEdit() {
		d.set(d.withBoard(d.Kind().Conform(board)), d.Index)
	}
}

// TypeBoard is SetBoard as part of some typing, which is one step to undo.
func (d *State) TypeBoard(board *model.Board) {
	d.typing("shapes")
	d.SetBoard(board)
}

// CanSpliceLayers reports whether the layer in view is one of a stack whose number of layers can change.
func (d *State) CanSpliceLayers() bool {
	layers := d.GetShapes().Layers
	return len(layers) > 0 && layers[d.GetLayerIndex()].Stack != nil
}

// InsertLayer adds an empty layer after the one in view, and shows it.
func (d *State) InsertLayer() {
	index, content := d.GetLayerIndex(), d.GetLayerBoard().Content
	if board, ok := d.GetShapes().SpliceStack(d.Board(), index, index+1, content, content.Clear(content.Area())); ok {
		d.Apply(d.Kind().Conform(board))
		d.ShowLayer(index + 1)
	}
}

// DeleteLayer deletes the layer in view, unless it is the only one of its stack.
func (d *State) DeleteLayer() {
	if board, ok := d.GetShapes().SpliceStack(d.Board(), d.GetLayerIndex(), d.GetLayerIndex()+1); ok {
		d.Apply(d.Kind().Conform(board))
	}
}

// retarget returns edit and the layer that it applies to. A reshape applies to the whole board, unless it resizes a layer
// that has its own size.
func (d *State) retarget(edit Edit) (Edit, model.Layer) {
	layer := d.getLayer()
	if layer.Param == nil || edit.Reshape == nil {
		return edit, layer
	}
	reshape, size := *edit.Reshape, d.Board().Dimensions()
	if reshape.Orientation != (geom.Orientation{}) {
		edit.Operation = cells.NewReshapeOperation(size.Oriented(reshape.Orientation))
		return edit, model.Layer{}
	}
	if layer.HasOwnSize {
		edit.Reshape = nil
		return edit, layer
	}
	reshape.From, reshape.To = size, geom.Size{Rows: size.Rows + reshape.To.Rows - reshape.From.Rows, Cols: size.Cols + reshape.To.Cols - reshape.From.Cols}
	edit.Operation = cells.NewReshapeOperation(reshape)
	return edit, model.Layer{}
}
