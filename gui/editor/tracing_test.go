package editor

import (
	"testing"

	"boardlab/gui/editor/player"
	"boardlab/gui/editor/tools"
	"boardlab/model"
	test "boardlab/model/modeltest"
	"boardlab/puzzles"
)

func TestALessonIsSteppedInspectedAndBookmarked(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	b := newBench(t, puzzles.Open("bfs-lesson.toml"))
	b.Programs.Agree(b.Programs.Pending()...)
	b.Doc.SetLesson(func(l *model.Lesson) { l.Bookmarks = "" })
	b.draw()
	expectSentence := func(expected string) {
		t.Helper()
		b.draw()
		test.Contains(t, b.Scene().Message, expected)
	}
	b.Player.Seek(player.Steps, 0)
	expectSentence("The input has been read.")
	b.Step(1, false)
	expectSentence("dist[2][2] = 0.")

	b.Player.Predict()
	expectSentence("write to dist[1][2]?")
	b.Player.Answer(" 1 ")
	expectSentence("1 is right!")

	b.Player.SetBookmark(model.Bookmark{Line: b.Scene().CodeLine, Count: 1, Caption: "Up first."}, true)
	expectSentence("Up first.")
	test.Contains(t, b.encoded(), ":1 Up first.")

	b.Player.SetBookmark(model.Bookmark{Line: b.Scene().CodeLine, Count: 3, IsQuestion: true, Caption: "How far?"}, true)
	b.draw()
	b.Step(1, true)
	expectSentence("How far?")
	b.Step(1, true)
	expectSentence("] = 1, from dist[2][2]")

	board := b.Doc.Board().Identity()
	b.MouseDown(b.Camera.View.CentreOf(at(3, 7)), LeftButton)
	b.MouseUp()
	expectSentence("dist[3][7] = 8")
	test.Equal(t, "the inspected element", b.Player.GetHistory().Name, "dist[3][7]")
	test.Equal(t, "a click leaves the board as it is", b.Doc.Board().Identity(), board)

	b.Tools.Use(tools.Brush)
	test.Equal(t, "choosing a brush ends the steps", b.Player.IsTracing(), false)
}
