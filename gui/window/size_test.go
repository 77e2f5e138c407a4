package window

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"boardlab/gui/editor/settings"
	"boardlab/gui/widgets"
	test "boardlab/model/modeltest"
	"boardlab/solve"
)

func TestTheWindowSizeFollowsTheScreenOrTheUser(t *testing.T) {
	screen := Screen{WorkArea: fyne.NewSize(1920, 1080), Decorations: fyne.NewSize(4, 38)}
	for _, c := range []struct {
		saved    settings.Settings
		expected fyne.Size
	}{
		{settings.Default(), fyne.NewSize(1536, 864)},
		{settings.Settings{Width: 940, Height: 484}, fyne.NewSize(1536, 864)},
		{settings.Settings{Width: 940, Height: 460}, fyne.NewSize(1536, 864)},
		{settings.Settings{Width: 940, Height: 484, Resized: true}, fyne.NewSize(1000, 484)},
		{settings.Settings{Width: 1200, Height: 650}, fyne.NewSize(1200, 650)},
		{settings.Settings{Width: 3000, Height: 2000, Resized: true}, fyne.NewSize(1916, 1042)},
	} {
		test.Equal(t, fmt.Sprint("size for ", c.saved), screen.chooseWindowSize(&c.saved), c.expected)
	}
}

func TestOnlyAResizeIsSaved(t *testing.T) {
	r := newRig(t, "krow.toml")
	r.Update()
	test.Equal(t, "saved width before a resize", r.Editor.Settings.Width, 0)
	r.Resize(fyne.NewSize(1100, 600))
	r.Update()
	test.Equal(t, "saved size", fmt.Sprint(r.Editor.Settings.Width, r.Editor.Settings.Height, r.Editor.Settings.Resized), "1100 600 true")
}

func TestTheBoardListHasTwoRowsInTheSmallestWindow(t *testing.T) {
	const rowHeight = 42 // a thumbnail and its padding
	for _, kind := range solve.Kinds {
		for _, example := range kind.Examples {
			r := newRig(t, example.File)
			r.Resize(widgets.MinWindowSize)
			assertHeights := func(state string) {
				r.Update()
				fields := listContained[*container.Scroll](r.Content())[0]
				height := listContained[*widgets.List](r.Content())[0].Size().Height
				test.Equal(t, fmt.Sprint(example.File, state, ": list height ", height, " is two rows"), height >= 2*rowHeight, true)
				test.Equal(t, example.File+state+": a field is visible", fields.Size().Height >= r.findEntry("Name of the board").MinSize().Height, true)
			}
			assertHeights("")
			r.board.FocusTestName()
			r.Editor.Doc.TypeNotes(strings.Repeat("Many words. ", 500))
			assertHeights(" with a test name and paged notes")
		}
	}
}
