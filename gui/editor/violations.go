package editor

import (
	"slices"

	"boardlab/gui/editor/player"
	"boardlab/model/scene"
)

// addViolations marks on shown the cells that break a constraint expression, and names the first such expression in the
// caption, while the board is being edited.
func (e *Editor) addViolations(shown *scene.Scene) {
	if !e.Doc.Current().Problem.HasExpressions() || e.Game.On() || e.Player.Presenting || e.Player.Track != player.Overview || e.Player.Spotlit() {
		return
	}
	violations, _ := e.Results.Violations()
	for _, violation := range slices.Backward(violations) {
		if violation.IsExpression {
			shown.Marks, shown.Message = slices.Concat(shown.Marks, violation.Marks), violation.Message
		}
	}
}
