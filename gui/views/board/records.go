package board

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

// newRecordTypeSelect returns the toolbar's choice of the type of record to draw, or nil if there is only one.
func (v *View) newRecordTypeSelect() fyne.CanvasObject {
	kind, tools := v.Editor.Doc.Kind(), v.Editor.Tools
	shapes := kind.GetEmptyShapes()
	types := shapes.ListRecordTypes()
	if len(types) < 2 {
		return nil
	}
	var labels []string
	for _, recordType := range types {
		labels = append(labels, i18n.Shortened(shapes.Lists[recordType.ListIndex].FormatType(recordType.Tag), 20))
	}
	control := v.NewSelect(labels, func(typeIndex int) {
		v.ResetFocus()
		tools.UseRecordType(typeIndex)
	})
	v.Watch(func() int {
		recordType, _ := tools.GetRecordType()
		return max(slices.Index(types, recordType), 0)
	}, control.SetSelectedIndex)
	return container.NewHBox(widget.NewLabel(i18n.T("Record")), widgets.WithWidth(170, control))
}

// newRecordsPanel returns the records of the list that is drawn, each with its part of the output, above an entry for the chosen one.
func (v *View) newRecordsPanel() fyne.CanvasObject {
	e, t := v.Editor, v.Actions
	type state struct {
		records *model.Records
		outputs *model.RecordOutputs
		// chosen has the index of the list that is shown, even if its Number is 0.
		chosen model.RecordID
	}
	var shown state
	getLength := func() int {
		if shown.records == nil {
			return 0
		}
		return shown.records.Len()
	}
	getID := func(row int) model.RecordID {
		return model.RecordID{ListIndex: shown.chosen.ListIndex, Number: row + 1}
	}
	list := v.NewList(getLength, newRecordRow, func(row int, item fyne.CanvasObject) {
		answer, hasAnswer := shown.outputs.Get(getID(row))
		if hasAnswer {
			answer = "= " + i18n.Shortened(answer, 12)
		}
		for i, text := range []string{string(shown.records.AppendRecord(nil, row)), strconv.Itoa(row + 1), answer} {
			item.(*fyne.Container).Objects[i].(*widget.Label).SetText(widgets.ToSingleLine(text))
		}
		item.Refresh()
	}, func(row int) { e.Tools.ChooseRecord(getID(row)) })

	heading, field := widgets.NewHeading(""), v.NewEntry("")
	heading.Truncation = fyne.TextTruncateEllipsis
	v.Watch(func() (now state) {
		if e.Doc.Dragging() { // redrawing the rows for each cell of a stroke would delay the frame
			return shown
		}
		if active, listIndex := e.Tools.GetActiveList(); active != nil {
			now.records, now.outputs = active.Records, e.Results.GetRecordOutputs()
			now.chosen, _ = e.Tools.GetChosenRecord()
			now.chosen.ListIndex = listIndex
		}
		return now
	}, func(now state) {
		shown = now
		heading.SetText(i18n.T("%d {record|records}", getLength()))
		list.Refresh()
		list.SetSelectedRow(now.chosen.Number - 1)
	})
	v.Watch(func() string {
		if active, _ := e.Tools.GetActiveList(); active != nil {
			return active.Param.Label.String()
		}
		return ""
	}, func(fields string) { field.SetPlaceHolder(i18n.T("Add: %s", fields)) })
	v.Watch(e.Tools.FormatChosenRecord, field.UpdateText)
	field.OnSubmitted = v.FilterUserInput(func(typed string) {
		if err := e.Tools.TypeRecords(typed); err != nil {
			e.Doc.Refuse(err)
		} else if field.UpdateText(e.Tools.FormatChosenRecord()); field.Text != "" {
			v.ResetFocus()
		}
	})
	hint := widgets.NewHint(i18n.T("Drag on the board to draw a record, or type one below."))
	buttons := container.NewHBox(v.NewIconButtons(t.ShiftRecordEarlier, t.ShiftRecordLater, t.DuplicateRecord, t.DeleteRecord)...)
	return widgets.NewColumn(widgets.NewRow(nil, heading, buttons), container.NewStack(list, v.ShowWhen(hint, func() bool { return getLength() == 0 })), field)
}

// newRecordRow returns a container of three labels: the record, its number and its output.
func newRecordRow() fyne.CanvasObject {
	number, answer := &widget.Label{Importance: widget.LowImportance}, &widget.Label{TextStyle: fyne.TextStyle{Bold: true}}
	return container.NewBorder(nil, nil, number, answer, widgets.NewLineLabel(""))
}
