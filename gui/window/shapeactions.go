package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// newLayerActions returns the submenu of layers, or nothing if a board has at most one.
func (t *actionTable) newLayerActions(w *Window) []*widgets.Action {
	doc := w.Editor.Doc
	if layers := doc.Kind().GetEmptyShapes().Layers; len(layers) == 0 || len(layers) == 1 && layers[0].Stack == nil {
		return nil
	}
	newStep := func(label string, offset int) *widgets.Action {
		return widgets.NewAction(label, func() { doc.ShowLayer(doc.GetLayerIndex() + offset) }).EnabledWhen(func() bool {
			index := doc.GetLayerIndex() + offset
			return index >= 0 && index < len(doc.GetShapes().Layers)
		})
	}
	t.PreviousLayer = newStep(i18n.T("Previous layer"), -1).WithKeys(0, fyne.KeyLeftBracket).WithIcon(theme.NavigateBackIcon())
	t.NextLayer = newStep(i18n.T("Next layer"), 1).WithKeys(0, fyne.KeyRightBracket).WithIcon(theme.NavigateNextIcon())
	t.InsertLayer = widgets.NewAction(i18n.T("Add a layer"), doc.InsertLayer).WithIcon(theme.ContentAddIcon()).EnabledWhen(doc.CanSpliceLayers)
	t.DeleteLayer = widgets.NewAction(i18n.T("Delete the layer"), doc.DeleteLayer).WithIcon(theme.DeleteIcon()).EnabledWhen(doc.CanSpliceLayers)
	return []*widgets.Action{newSubmenu(i18n.T("Layers"), t.PreviousLayer, t.NextLayer, t.InsertLayer, t.DeleteLayer)}
}

// newRecordActions returns the submenu of records, or nothing if no list has figures.
func (t *actionTable) newRecordActions(w *Window) []*widgets.Action {
	tools := w.Editor.Tools
	if len(w.Editor.Doc.Kind().GetEmptyShapes().Lists) == 0 {
		return nil
	}
	newEdit := func(label string, icon fyne.Resource, edit func()) *widgets.Action {
		return widgets.NewAction(label, edit).WithIcon(icon).EnabledWhen(func() bool {
			chosen, _ := tools.GetChosenRecord()
			return chosen.Number > 0 && !w.Editor.Doc.Dragging()
		})
	}
	t.ShiftRecordEarlier = newEdit(i18n.T("Make the record earlier"), theme.MoveUpIcon(), func() { tools.ShiftRecord(-1) }).WithKeys(shift, fyne.KeyComma)
	t.ShiftRecordLater = newEdit(i18n.T("Make the record later"), theme.MoveDownIcon(), func() { tools.ShiftRecord(1) }).WithKeys(shift, fyne.KeyPeriod)
	t.DuplicateRecord = newEdit(i18n.T("Duplicate the record"), theme.ContentCopyIcon(), tools.DuplicateRecord)
	t.DeleteRecord = newEdit(i18n.T("Delete the record"), theme.DeleteIcon(), tools.DeleteRecord)
	return []*widgets.Action{newSubmenu(i18n.T("Records"),
		widgets.NewAction(i18n.T("Previous record"), func() { tools.ChooseAdjacentRecord(-1) }).WithKeys(0, fyne.KeyComma),
		widgets.NewAction(i18n.T("Next record"), func() { tools.ChooseAdjacentRecord(1) }).WithKeys(0, fyne.KeyPeriod),
		t.ShiftRecordEarlier, t.ShiftRecordLater, t.DuplicateRecord, t.DeleteRecord)}
}
