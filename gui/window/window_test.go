package window

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/storage"
	fynetest "fyne.io/fyne/v2/test"

	"boardlab/gui/editor"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/tools"
	"boardlab/gui/editor/work"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/atomicfile"
	"boardlab/model/export"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
	"boardlab/model/tomlfile"
	"boardlab/puzzles"
	"boardlab/solve"
	"boardlab/solve/load"
	"boardlab/solve/problempkg/writer"
)

// testScreen gives a window of 1024 × 700.
var testScreen = Screen{WorkArea: fyne.NewSize(1280, 875)}

// rig is a window on Fyne's test driver, whose UI thread is the test.
type rig struct {
	*Window
	t      testing.TB
	posted chan func()
}

func newRig(t testing.TB, example string) *rig {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	test.Equal(t, "writing", atomicfile.WriteBytes(example, test.Must(tomlfile.Encode(puzzles.Open(example)))(t)), nil)
	r, places := &rig{t: t, posted: make(chan func(), 1_000_000)}, settings.Places{Recovery: t.TempDir()}
	r.Window = New(fynetest.NewTempApp(t), editor.Launch(func(run func()) { r.posted <- run }, places, example, i18n.English), testScreen)
	r.Editor.Run.SyncTimeout = 0 // or what a test sees would depend on how busy the machine is
	t.Cleanup(func() {
		test.Equal(t, "closing", r.Editor.Close(true), nil)
		i18n.Use(i18n.English)
	})
	return r
}

func (r *rig) pump() {
	for range len(r.posted) {
		(<-r.posted)()
	}
}

// until runs the UI thread until condition holds and the panels are up to date. It fails the test on a timeout.
func (r *rig) until(condition func() bool) {
	r.t.Helper()
	const timeout = 2 * time.Minute
	deadline := time.After(timeout)
	for r.pump(); !condition() || r.IsUpdatePending(); r.pump() {
		select {
		case run := <-r.posted:
			run()
		case <-deadline:
			r.t.Fatalf("the condition is still false after %v", timeout)
		}
	}
}

func (r *rig) tap(label string) {
	r.t.Helper()
	buttons := r.GetTopModal().Buttons
	buttons[slices.IndexFunc(buttons, func(b *widgets.Button) bool { return b.Text == label })].Tapped(nil)
}

func (r *rig) typeAndEnter(text string) {
	field := r.Canvas().Focused().(*widgets.Entry)
	field.SetText(text)
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

// listParagraphTexts returns the text of every paragraph in tree, one per line.
func listParagraphTexts(tree fyne.CanvasObject) string {
	var texts []string
	for _, object := range fynetest.LaidOutObjects(tree) {
		if label, is := object.(*widgets.Paragraph); is {
			texts = append(texts, label.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func (r *rig) encoded() string {
	return string(test.Must(tomlfile.Encode(r.Editor.Doc.Current()))(r.t))
}

func TestNoKeyIsBoundTwice(t *testing.T) {
	for _, kind := range solve.Kinds {
		bound := map[widgets.Chord]string{}
		for _, a := range newRig(t, kind.Examples[0].File).actions.listActions() {
			for _, c := range a.Keys {
				test.Equal(t, "what "+c.String()+" does, besides "+a.Label, bound[c], "")
				bound[c] = a.Label
			}
		}
	}
}

func TestChoosingAFileDoesNotTouchIt(t *testing.T) {
	r := newRig(t, "krow.toml")
	test.Equal(t, "writing", os.WriteFile("other.toml", []byte("precious"), 0o600), nil)
	r.pressChord(widgets.Chord{Key: fyne.KeyS, Modifier: widgets.Ctrl | widgets.Shift})
	r.typeAndEnter(test.Must(filepath.Abs("other"))(t))
	r.tap("Cancel")
	test.Equal(t, "the file that was chosen", string(test.Must(os.ReadFile("other.toml"))(t)), "precious")
	r.tap("Save")
	r.tap("Replace")
	r.until(func() bool { return r.Editor.Files.Name() == "other.toml" })
	test.Equal(t, "the file that was replaced", string(test.Must(os.ReadFile("other.toml"))(t)), r.encoded())
}

func TestADroppedFileAsksAboutUnsavedWork(t *testing.T) {
	r := newRig(t, "krow.toml")
	test.Equal(t, "writing", os.WriteFile("a.in", []byte("1 3\n1 1 1\n"), 0o600), nil)
	r.pressChord(widgets.Chord{Key: fyne.KeyReturn})
	edited := r.encoded()
	r.handleDrop(fyne.Position{}, []fyne.URI{storage.NewFileURI(test.Must(filepath.Abs("a.in"))(t))})
	r.pressChord(widgets.Chord{Key: fyne.KeyZ, Modifier: widgets.Ctrl}) // a shortcut does nothing under a dialog
	r.tap("Save")
	r.until(func() bool { return r.Editor.Files.Name() == "a.in" })
	test.Equal(t, "the file that was open", string(test.Must(os.ReadFile("krow.toml"))(t)), edited)
}

func TestExportFromTheDialog(t *testing.T) {
	r := newRig(t, "pairs.toml")
	r.pressChord(widgets.Chord{Key: fyne.KeyE, Modifier: widgets.Ctrl})
	r.until(func() bool { return !r.ListModals()[0].Buttons[1].Disabled() })
	r.tap("Export…")
	r.typeAndEnter("picture")
	r.until(func() bool { return !r.HasModal() })
	test.Contains(t, string(test.Must(os.ReadFile("picture.png"))(t)), "PNG")
}

func TestAPackageIsExportedOverItsOwnFolder(t *testing.T) {
	r := newRig(t, "pairs.toml")
	for _, again := range []bool{false, true} {
		if again {
			r.Editor.Doc.DeleteBoard()                                          // so that the second package differs from the first
			r.pressChord(widgets.Chord{Key: fyne.KeyE, Modifier: widgets.Ctrl}) // the dialog keeps the format
		} else {
			r.openExportDialog(writer.Archive)
		}
		r.until(func() bool { return !r.ListModals()[0].Buttons[1].Disabled() })
		for _, object := range fynetest.LaidOutObjects(r.ListModals()[0].PopUp) {
			if box, is := object.(*widgets.Check); is && box.Text == "As a directory" {
				box.SetChecked(true)
			}
		}
		r.until(func() bool { return !r.ListModals()[0].Buttons[1].Disabled() })
		r.tap("Export…")
		r.typeAndEnter("pack")
		if again {
			r.tap("Replace")
		}
		r.until(func() bool { return !r.HasModal() })
		test.Equal(t, "the directory is a package", writer.IsGeneratedDirectory("pack"), true)
		exported := test.Must(load.Open(context.Background(), "pack", solve.Kinds))(t)
		test.Equal(t, "board count in the package", len(exported.Boards), len(r.Editor.Doc.Current().Boards))
	}
}

// randomAction does one thing from the action table, or with the mouse. It leaves out only what replaces the puzzle.
func (r *rig) randomAction(random *rand.Rand) {
	if r.HasModal() {
		r.handleKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
		return
	}
	if random.IntN(4) == 0 {
		point := func() picture.Point { return picture.Point{X: 320 * random.Float64(), Y: 300 * random.Float64()} }
		r.Editor.MouseDown(point(), editor.Button(random.IntN(5)%3))
		r.Editor.MouseMove(point())
		if random.IntN(5) > 0 { // now and then the next action comes in the middle of the drag
			r.Editor.MouseUp()
		}
		return
	}
	all := append(flatten(slices.Concat(r.actions.keysOnly, r.actions.menus[1:])), r.actions.Export)
	chosen := all[random.IntN(len(all))]
	// A new theme, language or view builds the window again, which would be most of the test's time.
	rarity := 10
	if testing.Short() { // the race detector makes that ten times slower still
		rarity = 60
	}
	for r.mayRebuild(chosen) && random.IntN(rarity) > 0 {
		chosen = all[random.IntN(len(all))]
	}
	r.dispatch(chosen)
	if r.HasModal() && random.IntN(2) == 0 {
		r.ListModals()[0].Accept()
	}
}

func (r *rig) mayRebuild(a *widgets.Action) bool {
	t := r.actions
	return a.IsGlobal && a != t.Undo && a != t.Redo ||
		slices.Contains([]*widgets.Action{t.ShowSolutionsView, t.RunMutants, t.StrengthenTests, t.TogglePresentation}, a)
}

// actAtRandom does some actions, and checks that undoing takes them all back.
func (r *rig) actAtRandom(seed, count int) {
	for r.Editor.CanUndo() {
		r.Editor.Undo()
	}
	start, random, pixels := r.encoded(), rand.New(rand.NewPCG(uint64(seed), 0)), picture.NewPixels(320, 300)
	for i := range count {
		r.Editor.Run.SyncTimeout = time.Duration(i/100%2) * time.Millisecond
		r.randomAction(random)
		if i%20 == 0 { // events come in bursts, and the panels catch up after each
			r.pump()
		}
		if i%3 == 0 {
			r.Editor.Render(pixels, 1, picture.Light)
		}
	}
	r.Editor.Play(false)
	r.Editor.Present(false) // which undoes only its own edits
	test.Equal(r.t, "something was edited", r.encoded() != start, true)
	for r.Editor.CanUndo() {
		r.Editor.Undo()
	}
	test.Equal(r.t, "the puzzle after undoing", r.encoded(), start)
}

func TestTenThousandRandomActionsCanBeUndone(t *testing.T) {
	for seed, example := range []string{"match3.toml", "pairs.toml", "krow.toml", "maze.toml", "memoised-search-lesson.toml"} {
		t.Run(example, func(t *testing.T) {
			r := newRig(t, example)
			// The Tests view generates boards of the largest size allowed, which would be most of the test's time.
			r.Editor.Files.Start(r.Editor.Doc.Current().WithConfig(func(t *model.ProblemConfig) {
				for key, allowed := range r.Editor.Doc.Current().Problem.GetAllowedRanges() {
					if slices.Contains([]string{model.RowsKey, model.ColsKey, "pairs", "moves"}, key) {
						t.Limits[key] = model.Range{Min: allowed.Min, Max: 16}
					}
				}
			}), false)
			r.pump()
			r.actAtRandom(seed, []int{3000, 3000, 3000, 500, 500}[seed]) // the last two run a program at each edit
		})
	}
}

// BenchmarkDrag is the UI thread's share of a frame while a piece is dragged among 100,000 pairs: the edit, every
// panel, and drawing the board. It leaves out only what OpenGL then does with the pixels.
func BenchmarkDrag(b *testing.B) {
	r, pixels := newRig(b, "pairs.toml"), picture.NewPixels(1920, 1080)
	r.Editor.Doc.Apply(test.Scattered(100_000, 100_000))
	r.Editor.Tools.Press(geom.Cell{Row: 1, Col: 1}, false)
	for i := 0; b.Loop(); i++ {
		r.Editor.Tools.Drag(geom.Cell{Row: 2, Col: 2 + i%1000})
		r.Editor.Render(pixels, 1, picture.Light)
		r.pump()
	}
}

func TestATypedSizeGoesToItsOwnBoard(t *testing.T) {
	r := newRig(t, "pairs.toml")
	r.pressChord(widgets.Chord{Key: fyne.KeyF2})
	r.Canvas().FocusNext()
	fynetest.Type(r.Canvas().Focused(), "9")
	listContained[*widgets.List](r.Content())[0].Select(1)
	boards := r.Editor.Doc.Current().Boards
	test.Equal(t, "rows of the two boards", [2]int{boards[0].Area().Rows(), boards[1].Area().Rows()}, [2]int{9, 1})
}

func TestExportNeverReplacesTheOpenFile(t *testing.T) {
	const games = "2\n1 1 1\nx\n1 1 1\no\n"
	r := newRig(t, "krow.toml")
	test.Equal(t, "writing", os.WriteFile("games.in", []byte(games), 0o600), nil)
	r.Dialogs.OpenFile("games.in")
	r.until(func() bool { return r.Editor.Files.Name() == "games.in" })
	r.Editor.Doc.DeleteBoard()
	r.openExportDialog(export.Judge)
	r.until(func() bool { return !r.ListModals()[0].Buttons[1].Disabled() })
	r.tap("Export…")
	r.tap("Export")
	r.tap("Replace")
	r.until(func() bool { return len(r.Editor.Run.Jobs()) == 0 }) // an export that was wrongly started must finish
	test.Equal(t, "the open file", string(test.Must(os.ReadFile("games.in"))(t)), games)
	test.Contains(t, listParagraphTexts(r.ListModals()[0].PopUp), "games.in is the file that is open")
}

func TestQuittingWaitsForAJob(t *testing.T) {
	r, release, done := newRig(t, "krow.toml"), make(chan struct{}), false
	r.pressChord(widgets.Chord{Key: fyne.KeyReturn})
	work.StartJob(r.Editor.Run, "Exporting", func(ctx context.Context) (bool, error) {
		<-release
		return ctx.Err() == nil, nil
	}, func(whole bool, _ error) { done = whole })
	r.quit()
	test.Equal(t, "the way out", r.ListModals()[0].Buttons[0].Text, "Stop it")
	close(release)
	r.until(func() bool { return r.ListModals()[0].Buttons[1].Text == "Don't save" })
	test.Equal(t, "the job is done", done, true)
}

func TestKeysUnderAnotherLayoutAndInAField(t *testing.T) {
	r := newRig(t, "krow.toml")
	r.LatinKey = func(code int) fyne.KeyName { return map[int]fyne.KeyName{26: fyne.KeyE}[code] }
	r.board.GetCanvas().TypedKey(&fyne.KeyEvent{Name: fyne.KeyUnknown, Physical: fyne.HardwareKey{ScanCode: 26}})
	test.Equal(t, "tool", r.Editor.Tools.Tool, tools.Eraser)
	r.board.FocusBoardName()
	r.findEntry("Name of the board").TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyPageDown, Modifier: widgets.Ctrl})
	test.Equal(t, "board in view", r.Editor.Doc.Index, 1)
}

func TestMacMenusHaveNoPlainShortcuts(t *testing.T) {
	r := newRig(t, "pairs.toml")
	for _, a := range r.actions.listActions() {
		if item := (&fyne.MenuItem{Label: a.Label}); len(a.Keys) > 0 && a.Keys[0].Modifier == 0 {
			r.showKey(item, a.Keys[0], "darwin")
			test.Equal(t, "shortcut", item.Shortcut, nil)
			test.Equal(t, "label", item.Label, a.Label+" ("+a.FormatKey()+")")
		}
	}
}

func BenchmarkChangeOfView(b *testing.B) {
	r := newRig(b, "match3.toml")
	for i := 0; b.Loop(); i++ {
		r.ShowView([]views.ID{views.Tests, views.Board, views.Problem, views.Board}[i%4])
		r.pump()
	}
}

// openExportDialog opens the export dialog and selects format.
func (r *rig) openExportDialog(format *export.Format) {
	r.t.Helper()
	r.pressChord(widgets.Chord{Key: fyne.KeyE, Modifier: widgets.Ctrl})
	r.until(func() bool { return r.HasModal() && !r.Editor.Run.Busy() })
	r.Canvas().Focused().(*widgets.Select).SetSelectedIndex(slices.Index(solve.Formats, format))
}
