package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Select is a drop-down list whose options are identified by index.
type Select struct {
	widget.Select
	host *Host
}

// NewSelect returns a drop-down list whose first option is selected. onSelect receives the index that the user selects.
func (h *Host) NewSelect(labels []string, onSelect func(index int)) *Select {
	c := &Select{host: h}
	c.SetLabels(labels)
	c.SetInitialIndex(0)
	c.OnChanged = h.FilterUserInput(func(option string) { onSelect(slices.Index(c.Options, option)) })
	c.ExtendBaseWidget(c)
	return c
}

// SetLabels replaces the options. Fyne identifies an option by its text, so duplicate labels get trailing spaces.
func (c *Select) SetLabels(labels []string) {
	options, isUsed := make([]string, len(labels)), map[string]bool{}
	for i, label := range labels {
		for isUsed[label] {
			label += " "
		}
		options[i], isUsed[label] = label, true
	}
	c.Options = options
}

// SetInitialIndex selects an option without calling onSelect.
func (c *Select) SetInitialIndex(index int) { c.Selected = c.Options[index] }

func (c *Select) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeySpace, fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight:
		c.Select.TypedKey(event)
	default:
		c.host.ForwardKey(event)
	}
}

// Check is a check box.
type Check struct {
	widget.Check
	host *Host
}

// NewCheck returns a check box that calls changed when the user toggles it.
func (h *Host) NewCheck(label string, checked bool, changed func(bool)) *Check {
	c := &Check{host: h}
	c.Text, c.Checked, c.OnChanged = label, checked, h.FilterUserInput(changed)
	c.ExtendBaseWidget(c)
	return c
}

func (c *Check) TypedKey(event *fyne.KeyEvent) {
	if event.Name != fyne.KeySpace {
		c.host.ForwardKey(event)
	}
}

// Slider is a slider that uses only the left and right arrow keys.
type Slider struct {
	widget.Slider
	host *Host
}

// NewSlider returns a slider over the integers from 0 to its Max, which is initially 1.
func (h *Host) NewSlider(onChange func(value float64)) *Slider {
	s := &Slider{host: h}
	s.Max, s.Step, s.OnChanged = 1, 1, h.FilterUserInput(onChange)
	s.ExtendBaseWidget(s)
	return s
}

func (s *Slider) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyLeft || event.Name == fyne.KeyRight {
		s.Slider.TypedKey(event)
	} else {
		s.host.ForwardKey(event)
	}
}

// SetEnabled enables or disables widget.
func SetEnabled(widget fyne.Disableable, enabled bool) {
	if enabled {
		widget.Enable()
	} else {
		widget.Disable()
	}
}
