package board

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"boardlab/gui/widgets"
	"boardlab/solve/trace/stepper"
)

// newSourcePane returns the source of the program that is being stepped. A click runs to a line.
func (v *View) newSourcePane() *widgets.SourcePane {
	s := v.NewSourcePane(func(line int, event *desktop.MouseEvent) {
		direction := 1
		if event.Button == desktop.MouseButtonSecondary || event.Modifier&fyne.KeyModifierShift != 0 {
			direction = -1
		}
		v.Editor.Run.Enqueue(func() { v.Editor.Player.RunToLine(line, direction) })
	})
	type state struct {
		program  *stepper.View
		position int
		line     int
	}
	v.Watch(func() state {
		if program := v.Editor.Player.GetView(); program != nil {
			return state{program, v.Editor.Player.Position, v.Editor.Scene().CodeLine}
		}
		return state{}
	}, func(now state) {
		if now.program == nil {
			return
		}
		s.Code.Listing, s.Code.CurrentLine, s.Code.FaultyLine = now.program.Listing, now.line, 0
		if fault := now.program.Fault; fault != nil && now.program.GetStep(now.position) >= fault.Step {
			s.Code.FaultyLine = fault.Line
		}
		s.RevealCurrentLine()
	})
	return s
}
