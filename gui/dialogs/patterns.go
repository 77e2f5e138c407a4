package dialogs

import (
	"math/rand/v2"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor"
	"boardlab/gui/editor/tools"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
)

// patternDialog fills the selection, or else the board, with the pattern that its fields describe, and previews it.
type patternDialog struct {
	*widgets.Modal
	host *widgets.Host
	// revision counts the changes to the fields.
	revision int
}

func (d *patternDialog) markChanged() {
	d.revision++
	d.host.RequestUpdate()
}

func (d *patternDialog) newEntry(text string) *widgets.Entry {
	entry := d.NewEntry(text)
	entry.OnChanged = func(string) { d.markChanged() }
	return entry
}

func (d *patternDialog) setFields(title string, fields fyne.CanvasObject, focus *widgets.Entry, newPattern func() (tools.Pattern, error)) *widgets.Modal {
	const maxPreviewSide = 48
	e := d.host.Editor
	errorLabel := d.AddApplyButton(i18n.T("Fill"), func() error {
		pattern, err := newPattern()
		if err == nil {
			e.Tools.ApplyPattern(pattern)
		}
		return err
	})
	var previewed *model.Board
	preview := widgets.NewSizedDrawing(fyne.NewSquareSize(220), func(pixels *picture.Pixels, _ float64) {
		pixels.Clear(d.host.GetPalette().Board)
		if previewed != nil {
			editor.Thumbnail(pixels, e.Doc.Kind(), previewed, d.host.GetPalette())
		}
	})
	d.host.Watch(func() int { return d.revision }, func(int) {
		pattern, err := newPattern()
		if err != nil {
			errorLabel.SetText(err.Error())
			return
		}
		errorLabel.SetText("")
		previewed = &model.Board{Content: e.Tools.PreviewPattern(pattern, maxPreviewSide)}
		preview.Refresh()
	})
	scope := i18n.T("Fills the whole board.")
	if area := e.Tools.Selection; !area.None() {
		scope = i18n.T("Fills the selection, %d × %d.", area.Rows(), area.Cols())
	}
	body := widgets.NewRow(nil, widgets.NewColumn(widget.NewLabel(scope), fields, nil), container.NewVBox(container.NewPadded(preview)))
	return d.SetContent(title, 580, container.NewVBox(body, widgets.WithSize(0, 32, errorLabel)), focus)
}

// NewRandomFillDialog fills cells at random, by a weight for each symbol. c remembers the weights.
func NewRandomFillDialog(c *Controller) *widgets.Modal {
	const maxSymbolCount, numbersKey, numbersWeightKey = 128, "numbers ", "weight " // no token has a trailing space
	t, kind := c.Editor.Tools, c.Editor.Doc.Kind()
	d, seed := &patternDialog{Modal: c.NewModal(), host: c.Host}, rand.Uint64()
	form, entries := d.NewForm(), map[string]*widgets.Entry{}
	addEntry := func(key, label, defaultText string) *widgets.Entry {
		text, isRemembered := c.lastFillFields[key]
		if !isRemembered {
			text = defaultText
		}
		entries[key] = d.newEntry(text)
		form.AddField(label, entries[key])
		return entries[key]
	}
	d.OnClose = func() {
		c.lastFillFields = map[string]string{}
		for key, entry := range entries {
			c.lastFillFields[key] = entry.Text
		}
	}
	var numbers *widgets.Entry
	symbols := t.ListFillSymbols()
	symbols = symbols[:min(len(symbols), maxSymbolCount)]
	if t.HasNumbers() {
		numbers = addEntry(numbersKey, i18n.T("Numbers"), "1-9")
		addEntry(numbersWeightKey, i18n.T("Weight of the numbers"), "1")
	}
	for _, piece := range symbols {
		token, weight := kind.GetSymbol(piece).Token, "1"
		if numbers != nil {
			weight = "0"
		} else if piece == 0 {
			weight = "2"
		}
		addEntry(token, i18n.T("Weight of %q", token), weight)
	}
	newPattern := func() (tools.Pattern, error) {
		var choices []tools.WeightedChoice
		addChoice := func(key string, choice tools.WeightedChoice) (err error) {
			if text := strings.TrimSpace(entries[key].Text); text != "" {
				choice.Weight, err = model.ParseNumber(text)
			}
			if choice.Weight != 0 {
				choices = append(choices, choice)
			}
			return err
		}
		if numbers != nil && strings.TrimSpace(numbers.Text) != "" {
			numberRange, err := model.ParseRange(numbers.Text)
			if err == nil {
				err = addChoice(numbersWeightKey, tools.WeightedChoice{Numbers: &numberRange})
			}
			if err != nil {
				return tools.Pattern{}, err
			}
		}
		for _, piece := range symbols {
			if err := addChoice(kind.GetSymbol(piece).Token, tools.WeightedChoice{Piece: piece}); err != nil {
				return tools.Pattern{}, err
			}
		}
		return t.NewRandomPattern(choices, seed)
	}
	reshuffle := c.NewButton(i18n.T("Reshuffle"), theme.ViewRefreshIcon(), func() {
		seed = rand.Uint64()
		d.markChanged()
	})
	d.Buttons = slices.Insert(d.Buttons, 0, reshuffle)
	scroll := container.NewVScroll(form.Container)
	scroll.SetMinSize(fyne.NewSize(0, min(form.MinSize().Height, d.FitHeight(320, 260))))
	return d.setFields(i18n.T("Random fill"), scroll, form.Objects[1].(*widgets.Entry), newPattern)
}

// NewGradientDialog fills cells with numbers that rise or fall in one direction.
func NewGradientDialog(h *widgets.Host) *widgets.Modal {
	d := &patternDialog{Modal: h.NewModal(), host: h}
	form, first, last, direction := d.NewForm(), d.newEntry("1"), d.newEntry("9"), tools.GradientDirections[0]
	var labels []string
	for _, option := range tools.GradientDirections {
		labels = append(labels, option.Label.String())
	}
	form.AddField(i18n.T("First number"), first)
	form.AddField(i18n.T("Last number"), last)
	form.AddField(i18n.T("Direction"), h.NewSelect(labels, func(index int) {
		direction = tools.GradientDirections[index]
		d.markChanged()
	}))
	return d.setFields(i18n.T("Gradient"), form.Container, first, func() (tools.Pattern, error) {
		ends, err := parseNumbers(first, last)
		if err != nil {
			return tools.Pattern{}, err
		}
		return h.Editor.Tools.NewGradientPattern(ends[0], ends[1], direction)
	})
}
