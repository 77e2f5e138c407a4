package board

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/dialogs"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
)

// formatDraft is the unapplied input format. It is kept until the document's format differs from original.
type formatDraft struct {
	original, typed model.InputFormat
	err             error
}

// newFormatPanel returns the editor for a custom problem's input format.
func (v *View) newFormatPanel() fyne.CanvasObject {
	doc, draft := v.Editor.Doc, &v.formatDraft
	if now := doc.Kind().InputFormat; draft.original != now {
		*draft = formatDraft{original: now, typed: now}
	}
	handleEdit := func() {
		draft.err = nil
		v.RequestUpdate()
	}
	applyDraft := func(refit bool) {
		typed := draft.typed
		typed.Input = strings.TrimSpace(typed.Input) + "\n"
		doc.Describe(typed, refit, func(err error) {
			draft.err = err
			if err == nil {
				draft.typed = typed
			}
			v.RequestUpdate()
		})
	}
	bind := func(field *widgets.Entry, text *string) *widgets.Entry {
		field.Text = strings.TrimSuffix(*text, "\n")
		field.OnChanged = func(typed string) {
			*text = typed
			if field.MultiLine {
				*text += "\n"
			}
			handleEdit()
		}
		return field
	}
	input, pieces := bind(v.NewTextArea(""), &draft.typed.Input), bind(v.NewEntry(""), &draft.typed.Pieces)
	input.Wrapping, input.Scroll, pieces.OnSubmitted = fyne.TextWrapOff, fyne.ScrollBoth, func(string) { applyDraft(false) }
	input.SetMinRowsVisible(min(max(strings.Count(draft.typed.Input, "\n")+1, 4), 8))
	tokens := v.NewCheck(i18n.T("Cells have blanks between them"), draft.typed.Tokens, func(on bool) {
		draft.typed.Tokens = on
		if on {
			pieces.SetText(strings.Join(strings.Split(strings.ReplaceAll(pieces.Text, " ", ""), ""), " "))
		} else {
			pieces.SetText(strings.ReplaceAll(pieces.Text, " ", ""))
		}
	})
	errorLabel, guesses := widgets.NewErrorLabel(), widgets.NewParagraph("")
	guesses.Importance, guesses.SizeName = widget.HighImportance, theme.SizeNameCaptionText
	v.Watch(func() string { return i18n.ErrorText(draft.err) }, errorLabel.SetText)
	v.Watch(func() *model.InferenceResult { return doc.Reading }, func(r *model.InferenceResult) {
		if r != nil {
			guesses.SetText(strings.Join(r.Guesses, "\n"))
		}
	})
	apply := v.NewButton(i18n.T("Apply"), theme.ConfirmIcon(), func() { applyDraft(false) })
	apply.Importance = widget.HighImportance
	refit := v.NewButton(i18n.T("Change the inputs to fit"), nil, func() { applyDraft(true) })
	hasMismatch := func() bool {
		_, isMalformed := errors.AsType[*model.InputFormatError](draft.err)
		return draft.err != nil && !isMalformed
	}
	help := widgets.NewHint(
		i18n.T("A line for each line of the input. Besides rows, cols and grid: a number k, a position start.row start.col, or a list q * a b."))
	content := container.NewVBox(input, v.ShowWhen(guesses, func() bool { return doc.Reading != nil && doc.Reading.Guesses != nil }), help,
		widgets.NewRow(widget.NewLabel(i18n.T("Symbols")), pieces, nil), tokens,
		v.ShowWhen(errorLabel, func() bool { return draft.err != nil }),
		v.ShowWhen(apply, func() bool { return draft.typed != draft.original && !hasMismatch() }), v.ShowWhen(refit, hasMismatch),
		widget.NewSeparator(), v.newStyleFields(), widget.NewSeparator(), v.newConstraintsSummary(), v.NewSuggestionsPanel())
	choose := v.NewButton(i18n.T("Choose the reference solution…"), theme.FolderOpenIcon(), v.PickProgram)
	choose.Importance = widget.HighImportance
	return widgets.NewColumn(nil, container.NewVScroll(content), v.ShowWhen(choose, func() bool { return v.Editor.Programs.Shown() == "" }))
}

// newStyleFields returns the fields for the glyph and colour of the brush's symbol.
func (v *View) newStyleFields() fyne.CanvasObject {
	doc, kind, fields := v.Editor.Doc, v.Editor.Doc.Kind(), container.New(layout.NewFormLayout())
	piece := func() cells.Symbol { return kind.GetSymbol(v.Editor.Tools.Brush) }
	getStyleIndex := func() int {
		return slices.IndexFunc(cells.Styles, func(l cells.Style) bool { return l.Glyph == piece().Glyph })
	}
	restyle := func(glyph cells.Glyph, colour int) {
		doc.Describe(kind.FormatEditor.Restyle(v.Editor.Tools.Brush, glyph, colour), false, v.ReportError)
	}
	var styleLabels []string
	for _, look := range cells.Styles {
		styleLabels = append(styleLabels, look.Label.String())
	}
	colours := i18n.ListOptionLabels(cells.Colours)
	name, look := widget.NewLabel(""), v.NewSelect(styleLabels, func(i int) { restyle(cells.Styles[i].Glyph, piece().Colour) })
	colour := v.NewSelect(colours, func(i int) { restyle(piece().Glyph, i+1) })
	v.Watch(func() string { return i18n.T("Style of %s", i18n.Shortened(piece().Token, 6)) }, name.SetText)
	v.Watch(getStyleIndex, look.SetSelectedIndex)
	v.Watch(func() int { return (piece().Colour - 1) % len(colours) }, colour.SetSelectedIndex)
	add := func(label, field fyne.CanvasObject, isVisible func() bool) {
		fields.Objects = append(fields.Objects, v.ShowWhen(label, isVisible), v.ShowWhen(field, isVisible))
	}
	isListed := func() bool { return v.Editor.Tools.Brush < len(kind.Brushes()) }
	add(name, look, isListed)
	add(widget.NewLabel(i18n.T("Colour")), colour, func() bool { return isListed() && cells.Styles[getStyleIndex()].Coloured })
	ends := container.NewGridWithRows(1)
	for end := range 2 {
		heat := [2]int{kind.InputFormat.Heat.Min, kind.InputFormat.Heat.Max}
		ends.Add(v.NewNumberField(func() int { return [2]int{kind.InputFormat.Heat.Min, kind.InputFormat.Heat.Max}[end] }, func(number int) error {
			d, ends := kind.InputFormat, heat
			ends[end] = number
			d.Heat = model.Range{Min: ends[0], Max: ends[1]}
			doc.Describe(d, false, v.ReportError)
			return nil
		}, v.ReportError))
	}
	add(widget.NewLabel(i18n.T("Heat from, to")), ends, func() bool { return piece().Glyph == cells.Heat })
	return fields
}

// newConstraintsSummary lists the constraints, with a button that opens the Problem view.
func (v *View) newConstraintsSummary() fyne.CanvasObject {
	summary := widgets.NewParagraph("")
	summary.SizeName = theme.SizeNameCaptionText
	v.Watch(func() *model.Problem { return v.Editor.Doc.Current().Problem }, func(p *model.Problem) {
		lines := append(p.Kind.DescribeLimits(p.Limits), model.GetConstraintSource(p.Constraints))
		summary.SetText(cmp.Or(strings.TrimSpace(strings.Join(lines, "\n")), i18n.T("None is set.")))
	})
	change := v.NewActionButton(v.Actions.ToggleProblemView, i18n.T("Change…"), nil, widget.LowImportance)
	return container.NewVBox(widgets.NewRow(nil, widgets.NewHeading(i18n.T("Constraints")), change), container.New(layout.NewCustomPaddedLayout(-12, 0, 0, 0), summary))
}

// newListButton returns a button that opens the editor for the list parameter param.
func (v *View) newListButton(param *model.Param) fyne.CanvasObject {
	doc := v.Editor.Doc
	b := v.NewButton("", theme.DocumentCreateIcon(), func() { dialogs.NewListDialog(v.Host, param).Show() })
	v.Watch(func() int { return doc.Board().Values.GetRecords(param).Len() }, func(count int) { b.SetText(i18n.T("%d {line|lines}", count)) })
	return b
}
