package export

import (
	"cmp"
	"context"
	"fmt"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// slide is one of a lesson's: some text, or a board with a scene.
type slide struct {
	text *picture.TextSlide
	picture.Slide
	figure
}

// slides puts a board's text slides and its question before its first step, and its closing slides after its last.
func (r *Request) slides(ctx context.Context, most budget) (slides []slide, err error) {
	figures, err := r.figures(ctx, Steps, most)
	var usual picture.Slide
	for i, f := range figures {
		addTexts := func(texts []picture.TextSlide) {
			for _, text := range texts {
				slides = append(slides, slide{text: &text, figure: f})
			}
		}
		if i == 0 && f.step == 1 {
			addTexts(picture.LayOutStatement(r.statement(), r.bookTitle()))
		}
		if f.step == 1 {
			addTexts(picture.Before(f.board, f.heading))
		}
		if i == 0 || f.board != figures[i-1].board {
			usual = r.slideOf(f)
		}
		if f.step == 1 && f.says != "" && usual.Question != "" && !f.board.IsRaw() {
			slides = append(slides, slide{Title: usual.Title, Question: usual.Question, Asked: true, figure: f.bare()})
		}
		own := usual
		own.Counter, own.Asked = fmt.Sprintf("%d / %d", f.step, f.steps), f.says == ""
		slides = append(slides, slide{Slide: own, figure: f})
		if f.step == f.steps {
			addTexts(picture.TextSlides(f.board.Lesson.After, f.heading))
		}
	}
	if err == nil && len(slides) > 2*most.figures {
		err = i18n.Errorf("%d slides is past this format's limit of %d", len(slides), 2*most.figures)
	}
	return slides, err
}

// bare returns the figure of the board alone.
func (f figure) bare() figure {
	f.view, f.step, f.scene = f.boardView, 0, func() scene.Scene { return scene.Scene{Content: f.board.Content, Drawings: f.board.Drawings} }
	return f
}

// stage draws a scene as large as it fits, and returns the view of its board.
func (f figure) stage(canvas picture.Canvas, stage picture.Stage, scene scene.Scene, largestCell float64) picture.View {
	f.view.RulerSize = stage.Unit
	f.view.Box = stage.BoardBox(&f.view, scene)
	f.view.Fit(stage.Unit/2, largestCell)
	stage.Draw(canvas, f.view, scene)
	return f.view
}

func (s slide) page() picture.Page {
	page, theme := picture.Box{Max: SlideSize}, s.view.Theme
	return picture.Page{Size: SlideSize, Background: theme.Background, Draw: func(canvas picture.Canvas) {
		if s.text != nil {
			s.text.Draw(canvas, page, theme, "")
			return
		}
		scene := s.scene()
		s.stage(canvas, s.Stage(page), scene, picture.LargestCell(page))
		s.Draw(canvas, page, theme, scene)
	}}
}

func pagesOf(slides []slide) (pages []picture.Page) {
	for _, s := range slides {
		pages = append(pages, s.page())
	}
	return pages
}

func (r *Request) slideOf(f figure) picture.Slide {
	slide, method := picture.Slide{Title: f.heading, Question: picture.Question(f.board)}, r.methodOf(f.board)
	if method.Beside == "" && f.board.Lesson.Pace != model.NoSteps {
		style := cmp.Or(f.board.Lesson.Code, r.Code)
		if r.CodeChosen {
			style = r.Code
		}
		slide.Code = method.Listing(style)
	}
	return slide
}
