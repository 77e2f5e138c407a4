package board

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// newLayerBar returns a button for each layer near the one in view. It returns nil unless the board can have several.
func (v *View) newLayerBar() fyne.CanvasObject {
	const buttonCount = 5
	doc, t := v.Editor.Doc, v.Actions
	if t.NextLayer == nil {
		return nil
	}
	getLayerCount := func() int { return len(doc.GetShapes().Layers) }
	hasHiddenLayers := func() bool { return getLayerCount() > buttonCount }
	bar := container.NewHBox(widget.NewLabel(i18n.T("Layer")), v.ShowWhen(v.NewIconButton(t.PreviousLayer), hasHiddenLayers))
	for slot := range buttonCount {
		getIndex := func() int { return max(min(doc.GetLayerIndex()-buttonCount/2, getLayerCount()-buttonCount), 0) + slot }
		button := v.NewTextButton(widgets.NewAction("", func() { doc.ShowLayer(getIndex()) }).
			CheckedWhen(func() bool { return getIndex() == doc.GetLayerIndex() }))
		v.Watch(func() string {
			if index := getIndex(); index < getLayerCount() {
				return i18n.Shortened(doc.GetShapes().Layers[index].Name, 14)
			}
			return ""
		}, func(name string) {
			button.SetText(name)
			bar.Refresh()
		})
		bar.Add(v.ShowWhen(button, func() bool { return getIndex() < getLayerCount() }))
	}
	bar.Add(v.ShowWhen(v.NewIconButton(t.NextLayer), hasHiddenLayers))
	bar.Add(v.ShowWhen(container.NewHBox(v.NewIconButtons(t.InsertLayer, t.DeleteLayer)...), doc.CanSpliceLayers))
	return v.ShowWhen(container.NewPadded(container.NewCenter(bar)), func() bool { return getLayerCount() > 0 })
}
