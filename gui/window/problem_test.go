package window

import (
	"archive/zip"
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"fyne.io/fyne/v2"
	fynetest "fyne.io/fyne/v2/test"

	"boardlab/gui/views"
	"boardlab/gui/widgets"
	test "boardlab/model/modeltest"
	"boardlab/solve/problempkg/writer"
)

// shown returns the widgets of a type that are on the screen, in reading order within each column.
func shown[T fyne.CanvasObject](r *rig) (found []T) {
	r.pump()
	for _, object := range fynetest.LaidOutObjects(r.Content()) {
		if wanted, is := object.(T); is && object.Visible() {
			found = append(found, wanted)
		}
	}
	return found
}

func (r *rig) fill(field int, text string) {
	r.Canvas().Focus(shown[*widgets.Entry](r)[field])
	r.typeAndEnter(text)
	r.pump()
}

func TestTheProblemViewEditsTheTerms(t *testing.T) {
	const run, mostRows, seconds, groupName, score, groupMostRows = 0, 8, 1, 15, 16, 21
	r := newRig(t, "match3.toml")
	start := r.encoded()
	r.pressChord(widgets.Chord{Key: fyne.Key4, Modifier: widgets.Ctrl})
	r.fill(run, "0")
	r.fill(mostRows, "many")
	test.Equal(t, "after two refusals", r.encoded(), start)
	r.fill(run, "4")
	shown[*widgets.Check](r)[0].SetChecked(true)
	r.fill(mostRows, "50")
	r.fill(seconds, "1.5")
	buttons := shown[*widgets.Button](r)
	buttons[slices.IndexFunc(buttons, func(b *widgets.Button) bool { return b.Text == "Add a subtask" })].Tapped(nil)
	r.fill(groupName, "small")
	r.fill(score, "30")
	r.fill(groupMostRows, "5")
	r.pressChord(widgets.Chord{Key: fyne.KeyEscape})
	test.Equal(t, "back at the board", r.view, views.Board)
	test.Contains(t, r.encoded(), "format = 2", "[rules]\nrun = 4\ndiagonals = true\n\n[limits]\nrows = [1, 50]\n\n[judge]\nseconds = 1.5\n\n"+
		"[[group]]\nname = \"small\"\nscore = 30\nlimits = { rows = [1, 5] }\n")
	for r.Editor.CanUndo() {
		r.Editor.Undo()
	}
	test.Equal(t, "after undoing", r.encoded(), start)
}

func TestANewGroupDoesNotShowWhatWasTypedForTheLast(t *testing.T) {
	const score = 16
	r := newRig(t, "match3.toml")
	r.pressChord(widgets.Chord{Key: fyne.Key4, Modifier: widgets.Ctrl})
	buttons := shown[*widgets.Button](r)
	add := buttons[slices.IndexFunc(buttons, func(b *widgets.Button) bool { return b.Text == "Add a subtask" })]
	add.Tapped(nil)
	shown[*widgets.Entry](r)[score].SetText("20")
	add.Tapped(nil)
	test.Equal(t, "the first group's score", r.Editor.Doc.Current().Problem.Subtasks[0].Score, 20)
	test.Equal(t, "the second's", shown[*widgets.Entry](r)[score].Text, "0")
}

func TestFourTestsStayFour(t *testing.T) {
	r, tests := newRig(t, "krow.toml"), fstest.MapFS{}
	for name, games := range map[string]string{"a.in": "2\n1 1 1\nx\n1 1 1\no\n", "b.in": "1\n1 1 1\nx\n", "c.in": "1\n1 1 1\n.\n", "d.in": "1\n1 1 1\no\n"} {
		tests[name] = &fstest.MapFile{Data: []byte(games)}
	}
	test.Equal(t, "writing", os.CopyFS("tests", tests), nil)
	r.Dialogs.OpenFile("tests")
	r.until(func() bool { return r.Editor.Files.Name() == "tests" })
	r.openExportDialog(writer.Archive)
	r.until(func() bool { return !r.ListModals()[0].Buttons[1].Disabled() })
	r.tap("Export…")
	r.typeAndEnter("again")
	r.until(func() bool { return !r.HasModal() })
	archive := test.Must(zip.OpenReader("again.zip"))(t)
	defer archive.Close()
	for name, input := range tests {
		test.Equal(t, name, string(test.Must(fs.ReadFile(archive, name))(t)), string(input.Data))
	}
}

func TestTheStatementIsTypedAndUndone(t *testing.T) {
	r := newRig(t, "match3.toml")
	r.pressChord(widgets.Chord{Key: fyne.Key4, Modifier: widgets.Ctrl})
	for _, label := range []string{"Statement", "Edit Boardlab's text too"} {
		buttons := shown[*widgets.Button](r)
		fynetest.Tap(buttons[slices.IndexFunc(buttons, func(b *widgets.Button) bool { return b.Text == label })])
	}
	test.Contains(t, r.encoded(), "[statement]", "3 or more cells", "## Output")
	r.Editor.Undo()
	r.Editor.Doc.TypeStatement("A story.")
	r.pump()
	test.Equal(t, "the field", slices.ContainsFunc(shown[*widgets.Entry](r), func(e *widgets.Entry) bool { return e.Text == "A story." }), true)
}
