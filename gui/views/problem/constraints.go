package problem

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/workshop"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

func (v *View) newConstraintsSection() fyne.CanvasObject {
	e := v.Editor
	s := v.newSection(i18n.T("Constraints"), i18n.T("Every board is checked against these, and generated tests keep to them."))
	s.addExpressionEditor(func() int { return document.WholeProblem }, "rows * cols <= 10^6")
	s.addConstraintRows(func() int { return document.WholeProblem }, s.setError)
	validityLabel := widgets.NewParagraph("")
	v.Watch(e.Workshop.Invalid, func(invalid *workshop.Invalid) {
		validityLabel.Text, validityLabel.Importance = describeValidity(invalid)
		validityLabel.Refresh()
	})
	s.Add(validityLabel)
	s.Add(v.NewSuggestionsPanel())
	return s.build()
}

func describeValidity(invalid *workshop.Invalid) (string, widget.Importance) {
	switch {
	case invalid.Err != nil:
		return invalid.Err.Error(), widget.DangerImportance
	case invalid.Count > 0:
		return i18n.T("%d {board breaks|boards break} the constraints.", invalid.Count), widget.DangerImportance
	case invalid.IsUnknown:
		return i18n.T("The judge's constraints are unknown. Constrain the size, or run a validator."), widget.MediumImportance
	}
	return i18n.T("Every board is within the constraints."), widget.SuccessImportance
}

// addConstraintRows appends a row for each constraint of a subtask, or of document.WholeProblem. An empty field shows the
// inherited bound as its placeholder.
func (s *section) addConstraintRows(getSubtaskIndex func() int, report func(error)) {
	doc := s.view.Editor.Doc
	heading := func(text string) fyne.CanvasObject { return widgets.WithWidth(numberWidth, widgets.NewHint(text)) }
	s.Add(container.New(layout.NewCustomPaddedLayout(-6, -10, 0, 0),
		container.NewHBox(layout.NewSpacer(), heading(i18n.T("at least")), heading(i18n.T("at most")))))
	for _, limit := range doc.Kind().AllLimits() {
		// Each array is a minimum and a maximum.
		getBounds := func() (current, inherited [2]int) {
			set, defaults := doc.Limits(getSubtaskIndex(), limit)
			r := set.Or(limit.Key, defaults)
			return [2]int{r.Min, r.Max}, [2]int{defaults.Min, defaults.Max}
		}
		fields := container.NewHBox()
		for bound := range 2 {
			field := s.view.NewField(func() string {
				if current, inherited := getBounds(); current[bound] != inherited[bound] || limit.Open && current != inherited && current[bound] >= 0 &&
					current[bound] <= 1 {
					return strconv.Itoa(current[bound])
				}
				return ""
			}, func(typed string) (err error) {
				current, inherited := getBounds()
				current[bound], err = model.ParseNumber(cmp.Or(typed, strconv.Itoa(inherited[bound])))
				if err != nil {
					return err
				}
				return doc.SetLimit(getSubtaskIndex(), limit, model.Range{Min: current[0], Max: current[1]})
			}, report)
			s.view.Watch(func() int { _, inherited := getBounds(); return inherited[bound] }, func(defaults int) {
				if limit.Open && defaults == [2]int{limit.MaxRange.Min, limit.MaxRange.Max}[bound] {
					field.SetPlaceHolder(i18n.T("any"))
				} else {
					field.SetPlaceHolder(strconv.Itoa(defaults))
				}
			})
			fields.Add(widgets.WithWidth(numberWidth, field))
		}
		s.addField(limit.Label.String(), fields)
	}
}
