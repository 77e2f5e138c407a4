package export

import (
	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// appendLayerFigures appends a figure for each further layer of the board of the last of figures.
func (r *Request) appendLayerFigures(figures []figure, most budget) ([]figure, error) {
	first := figures[len(figures)-1]
	layers := first.view.Shapes.Layers
	if len(layers) < 2 {
		return figures, nil
	}
	if count := len(figures) + len(layers) - 1; count > most.figures {
		return nil, model.WithHints(i18n.Errorf("%d layers is past this format's limit of %d", count, most.figures), model.OneBoard)
	}
	figures[len(figures)-1].heading, figures[len(figures)-1].named = first.heading+" · "+layers[0].Name, true
	for index, layer := range layers[1:] {
		f := first
		f.view.Layout = picture.NewBoardLayout(r.Document.Problem.Kind, f.board, index+1, r.Compact)
		if !layer.Content.Has(f.view.Area.Max) {
			f.view.Area = geom.Area{}
		}
		if side := f.side(); side > float64(most.side) {
			return nil, i18n.Errorf("%.0f cells a side is past this format's limit of %d", side, most.side)
		}
		f.heading, f.named, f.says = first.heading+" · "+layer.Name, true, ""
		f.scene = func() scene.Scene { return scene.Scene{Content: layer.Content} }
		figures = append(figures, f)
	}
	return figures, nil
}
