package editor

import (
	"testing"

	"boardlab/gui/editor/workshop"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/solve/judge"
)

func (b *bench) waitForPreview() *workshop.ExpansionPreview {
	b.Workshop.Expansion.GetPreview()
	b.wait()
	return b.Workshop.Expansion.GetPreview()
}

func (b *bench) countOutdated() int {
	b.Workshop.Expansion.GetOutdated()
	b.wait()
	return len(b.Workshop.Expansion.GetOutdated())
}

func TestExpansionFollowsItsSource(t *testing.T) {
	b := benchOfBoards(t, "123")
	x := b.Workshop.Expansion
	paint := func(colour int) {
		b.Tools.UseBrush(colour)
		b.drag(at(1, 2))
	}
	x.Open(geom.Span(at(1, 2), at(1, 2)))
	x.Settings.Size = geom.Size{Rows: 1, Cols: 5}
	test.Equal(t, "preview", test.Show(b.waitForPreview().Board), "12223")
	paint(4)
	test.Equal(t, "preview after an edit", test.Show(b.waitForPreview().Board), "14443")
	x.GetAnswer(workshop.RunConfig{})
	b.wait()
	test.Equal(t, "answer", x.GetAnswer(workshop.RunConfig{}).Text, "1 0 0 0 3")
	x.Apply()
	b.lists("[143 14443] [1]")

	b.Doc.MoveBoard(-1)
	b.Doc.Show(1)
	b.Doc.TypeName("motif")
	test.Equal(t, "outdated count after renaming and reordering", b.countOutdated(), 0)
	paint(5)
	test.Equal(t, "outdated count after an edit", b.countOutdated(), 1)
	x.Regenerate()
	b.wait()
	b.lists("[15553 153] [1]")
	test.Equal(t, "outdated count after regenerating", b.countOutdated(), 0)

	b.Doc.Show(0)
	x.Open(geom.Area{})
	x.Settings.Size.Cols = 4
	b.waitForPreview()
	x.Apply()
	b.lists("[1553 153] [0]")
	b.Undo()
	test.Equal(t, "board after undoing", test.Show(b.Doc.Current().Boards[0]), "15553")
}

func TestReferenceIsTimedOnEachTest(t *testing.T) {
	b := benchOfBoards(t, "123", "111")
	for range 2 { // the answers come first
		b.Workshop.GetReferenceTimes(workshop.RunConfig{})
		b.wait()
	}
	for _, board := range b.Doc.Current().Boards {
		test.Equal(t, "status", b.Workshop.GetReferenceTimes(workshop.RunConfig{}).Get(board).Status, judge.Accepted)
	}
}
