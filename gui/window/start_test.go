package window

import (
	"testing"

	"fyne.io/fyne/v2"
	fynetest "fyne.io/fyne/v2/test"

	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
	test "boardlab/model/modeltest"
)

func TestTheStartViewIsLeftOnlyByLoadingAPuzzle(t *testing.T) {
	r := newRig(t, "krow.toml")
	test.Equal(t, "the view of a file", r.view, views.Board)
	r.Editor.Files.OpenExample("krow.toml")
	r.pressChord(widgets.Chord{Key: fyne.KeyN, Modifier: widgets.Ctrl})
	for _, language := range []i18n.Language{i18n.Chinese, i18n.English} {
		r.Editor.Speak(language)
		r.pump()
		test.Equal(t, "the view after a change of language", r.view, views.Start)
	}
	for _, object := range fynetest.LaidOutObjects(r.Content()) {
		if button, isButton := object.(*widgets.Button); isButton && button.Text == "Lesson: BFS" {
			button.Tapped(nil)
		}
	}
	r.until(func() bool { return r.view == views.Board })
	test.Equal(t, "the open file", r.Editor.Files.Name(), "bfs-lesson.toml")
}

func TestASamplePastedInTheStartViewStartsAPuzzle(t *testing.T) {
	r := newRig(t, "pairs.toml")
	r.ShowView(views.Start)
	r.App.Clipboard().SetContent("5 6 2 3\n")
	r.pressChord(widgets.Chord{Key: fyne.KeyV, Modifier: widgets.Ctrl})
	r.until(func() bool { return r.view == views.Board })
	test.Equal(t, "the input format", r.Editor.Doc.Kind().InputFormat.Input, "rows cols start.row start.col\n")
}
