package editor

import (
	"boardlab/gui/editor/player"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// showLayer returns shown, which is a scene of the board's first layer, as a scene of the layer in view. Only the marks of
// steps carry over, and only to a layer of the same size.
func (e *Editor) showLayer(shown scene.Scene) scene.Scene {
	if e.Doc.GetLayerIndex() == 0 {
		return shown
	}
	content := e.Doc.GetLayerBoard().Content
	if e.Player.Track != player.Steps || content.Dimensions() != shown.Content.Dimensions() {
		return scene.Scene{Content: content, Message: shown.Message, CodeLine: shown.CodeLine, Panels: shown.Panels}
	}
	shown.Content = content
	return shown
}

// describeChosenRecord returns the chosen record with its part of the output, or "".
func (e *Editor) describeChosenRecord() string {
	chosen, _ := e.Tools.GetChosenRecord()
	if chosen.Number == 0 {
		return ""
	}
	const maxLength = 80
	text := i18n.T("Record %d: %s", chosen.Number, i18n.Shortened(e.Tools.FormatChosenRecord(), maxLength))
	if answer, found := e.Results.GetRecordOutputs().Get(chosen); found && e.Player.OverlayShown() {
		text += "\n" + i18n.T("Its output: %s", i18n.Shortened(answer, maxLength))
	}
	return text
}
