package tomlfile

import (
	"boardlab/model"
	"boardlab/model/text"
)

// traceFormat is the first format in which a board can have a model.TraceConfig.
const traceFormat = 3

func hasTraceConfig(b *model.Board) bool { return b.Lesson.TraceConfig != model.TraceConfig{} }

type lessonText struct {
	key   string
	value *string
}

func lessonTexts(l *model.Lesson) []lessonText {
	return []lessonText{
		{"algorithm", &l.Algorithm}, {"beside", &l.Beside}, {"overlay", &l.Overlay}, {"bookmarks", &l.Bookmarks},
		{"before", &l.Before}, {"after", &l.After}, {"speaker", &l.Speaker},
	}
}

func lessonKeys() (keys []string) {
	for _, t := range lessonTexts(&model.Lesson{}) {
		keys = append(keys, t.key)
	}
	for _, choice := range model.Choices {
		keys = append(keys, choice.Key)
	}
	return append(keys, "drawings")
}

func appendLesson(out []byte, b *model.Board) []byte {
	if !b.IsTaught() {
		return out
	}
	for _, choice := range model.Choices {
		if position := choice.Get(b.Lesson); position > 0 {
			out = appendText(out, choice.Key, choice.Options[position].Name)
		}
	}
	for _, t := range lessonTexts(&b.Lesson) {
		out = appendText(out, t.key, *t.value)
	}
	return appendText(out, "drawings", text.WriteDrawings(b.Drawings))
}

func decodeLesson(t *table, problem *model.Problem, b *model.Board) {
	for _, written := range lessonTexts(&b.Lesson) {
		*written.value = t.text(written.key)
	}
	t.fail("algorithm", problem.CheckMethod(b.Lesson.Algorithm, ""))
	t.fail("beside", problem.CheckMethod(b.Lesson.Algorithm, b.Lesson.Beside))
	_, err := model.ParseArrayChoices(b.Lesson.Overlay)
	t.fail("overlay", err)
	if t.has("bookmarks") {
		t.Scan("bookmarks", func(written []byte) error {
			_, err := model.ParseBookmarks(written)
			return err
		})
	}
	for _, choice := range model.Choices {
		if t.has(choice.Key) {
			choice.Set(&b.Lesson, t.option(choice.Key, choice.Options))
		}
	}
	if t.has("drawings") {
		t.Scan("drawings", func(written []byte) (err error) {
			b.Drawings, err = text.ReadDrawings(written)
			return err
		})
	}
}
