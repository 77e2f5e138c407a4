package export

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"math"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/model/task"
)

//go:embed web.html.tmpl
var webPage string

var webBudget = budget{2000, 100, 1_000_000}

// webLesson is all that the page's script is given. It only shows what has been drawn here.
type webLesson struct {
	Chapters []webChapter
	Frames   []webFrame
	// Shapes holds each different element of SVG once.
	Shapes   []string
	Listings []webListing

	shapes  map[string]int
	classes map[[3]string]string
	styles  [2]strings.Builder // light, dark
}

type webChapter struct {
	Title, Question string
	First           int
}

type webListing struct {
	Lines     [][]webSpan
	IsProgram bool
}

// webSpan is a text and the CSS class of its colour.
type webSpan [2]string

func (l *webLesson) addListing(code model.Listing) {
	listing := webListing{IsProgram: code.IsProgram()}
	if !code.IsProgram() {
		for _, line := range code.Lines {
			listing.Lines = append(listing.Lines, []webSpan{{line}})
		}
	} else {
		for _, line := range picture.HighlightListing(code) {
			spans := []webSpan{{strings.Repeat(" ", line.Indent)}}
			for _, span := range line.Spans {
				light, dark := picture.Light.GetCodeColour(span.Class), picture.Dark.GetCodeColour(span.Class)
				spans = append(spans, webSpan{span.Text, l.class("color", "#"+picture.Hex(light), "#"+picture.Hex(dark))})
			}
			listing.Lines = append(listing.Lines, spans)
		}
	}
	l.Listings = append(l.Listings, listing)
}

type webFrame struct {
	Chapter int
	Text    *picture.TextSlide `json:",omitempty"`
	Counter string             `json:",omitempty"`
	// Listing and Lit count from 1.
	Listing, Lit int `json:",omitempty"`
	// A question has an Answer, which may be Revealed from the start.
	Scene, Answer *webScene `json:",omitempty"`
	Revealed      bool      `json:",omitempty"`
	Guess         *webGuess `json:",omitempty"`
}

// webGuess names cells by their places in a picture's Cells.
type webGuess struct {
	// Marks lists, for each cell, those that a tap on it marks.
	Marks [][]int
	// Answers is nil if a guess cannot be checked against a list.
	Answers  [][]int
	Together int
}

const mostGuessedCells = 1000

type webScene struct {
	Says string
	// Value is what a question asks for.
	Value      string `json:",omitempty"`
	Wide, Tall webPicture
}

type webPicture struct {
	Width, Height float64
	// Runs is pairs of numbers: the first of some Shapes, and how many follow it.
	Runs []int
	// Cells has the left, top and side of each cell that can be marked in a guess.
	Cells [][3]float64 `json:",omitempty"`
}

func planWeb(ctx context.Context, r *Request) (Plan, error) {
	slides, err := r.slides(ctx, webBudget)
	return Plan{Pages: pagesOf(slides), Encode: func(ctx context.Context, w io.Writer) error {
		l := &webLesson{shapes: map[string]int{}, classes: map[[3]string]string{}}
		for i, s := range slides {
			if i == 0 || s.board != slides[i-1].board {
				l.Chapters = append(l.Chapters, webChapter{s.heading, picture.Printable(picture.Question(s.board)), len(l.Frames)})
				l.addListing(r.slideOf(s.figure).Code)
			}
			l.add(s, r.methodOf(s.board))
			if err := task.ReportProgress(ctx, i+1, len(slides)); err != nil {
				return err
			}
		}
		return l.write(w, r.bookTitle())
	}}, err
}

// add puts a question of the page's own, which can be guessed at, before a board's first step.
func (l *webLesson) add(s slide, method model.Walkthrough) {
	chapter := len(l.Chapters) - 1
	if s.text != nil {
		l.Frames = append(l.Frames, webFrame{Chapter: chapter, Text: s.text})
		return
	}
	if s.step == 1 && !s.board.IsRaw() {
		question, answer := s.bare().scene(), s.solution.Overview()
		answer.Drawings = s.board.Drawings
		if method.Guess != nil {
			question.Message = method.Guess.Ask.String()
		}
		if moves := movesToPlay(method, s.board); moves != "" {
			question.Message += "\n" + moves
		}
		l.Frames = append(l.Frames, webFrame{Chapter: chapter, Scene: l.draw(s.figure, question, true), Answer: l.draw(s.figure, answer, true),
			Revealed: s.board.Lesson.Answer == model.AnswerAtOnce, Guess: s.guess(method.Guess)})
	}
	if s.step > 0 && s.board.Lesson.Pace != model.NoSteps {
		scene := s.scene()
		l.Frames = append(l.Frames, webFrame{Chapter: chapter, Counter: s.Counter, Listing: len(l.Listings), Lit: s.Code.GetHighlightedLine(scene.CodeLine), Scene: l.draw(s.figure, scene, false)})
	}
}

func (f figure) guess(guess *model.Guess) *webGuess {
	area, g := f.boardView.Shown(), &webGuess{}
	if area.Rows()*area.Cols() > mostGuessedCells {
		return nil
	}
	places := func(cells []geom.Cell) []int {
		found := []int{}
		for _, cell := range cells {
			if area.Has(cell) {
				found = append(found, (cell.Row-area.Min.Row)*area.Cols()+cell.Col-area.Min.Col)
			}
		}
		return found
	}
	for cell := range area.Cells() {
		g.Marks = append(g.Marks, places(model.GuessedAt(f.board.Content, cell)))
	}
	if guess != nil && guess.AlsoRight == nil {
		g.Answers, g.Together = [][]int{}, max(guess.Together, 1)
		for _, answer := range guess.Answers(f.solution) {
			g.Answers = append(g.Answers, places(answer))
		}
	}
	return g
}

func (l *webLesson) draw(f figure, shown scene.Scene, guessed bool) *webScene {
	const unit, narrow = 16, 29 * 16
	f = f.resize(shown)
	board := picture.Point{X: narrow, Y: min(narrow, 80*f.cells().Y+40, narrow*f.cells().Y/f.cells().X+40)}
	one := shown
	if shown.Sides != nil {
		one = shown.Sides[0].Scene
	}
	if one.Grid != nil || one.Arrays != nil || shown.Sides != nil && one.Lists == nil { // two boards are abreast
		board.Y = 0.5*board.Y + 30
	}
	height := picture.StageSize(board, unit, shown).Y
	if shown.Sides != nil {
		height = picture.StageSize(board, unit, scene.Scene{Sides: shown.Sides}).Y
		if picture.StacksSides(shown) {
			height *= 2
		}
		if shown.Chart != nil {
			height *= 1.5
		}
	}
	wide := picture.Point{X: 44 * unit, Y: 32 * unit}
	if shown.Sides != nil {
		wide.X = 64 * unit
	}
	return &webScene{
		Says: picture.Printable(shown.FormatMessage()), Value: shown.Answer,
		Wide: l.picture(f, shown, picture.Stage{Box: picture.Box{Max: wide}, Unit: unit}, guessed),
		Tall: l.picture(f, shown, picture.Stage{Box: picture.Sized(narrow, math.Ceil(height)), Unit: unit}, guessed),
	}
}

func (l *webLesson) picture(f figure, scene scene.Scene, stage picture.Stage, guessed bool) webPicture {
	p := webPicture{Width: stage.Box.Max.X, Height: stage.Box.Max.Y}
	var view picture.View
	for shape := range strings.Lines(picture.ThemedSVG(func(canvas picture.Canvas, theme *picture.Theme) {
		f.view.Theme = theme
		view = f.stage(canvas, stage, scene, 6*stage.Unit)
	}, l.class)) {
		index, known := l.shapes[shape]
		if !known {
			index, l.shapes[shape], l.Shapes = len(l.Shapes), len(l.Shapes), append(l.Shapes, strings.TrimSpace(shape))
		}
		if last := len(p.Runs) - 2; last >= 0 && p.Runs[last]+p.Runs[last+1] == index {
			p.Runs[last+1]++
		} else {
			p.Runs = append(p.Runs, index, 1)
		}
	}
	if area := view.Shown(); guessed && area.Rows()*area.Cols() <= mostGuessedCells {
		for cell := range area.Cells() {
			box := view.BoxOf(geom.Span(cell, cell))
			p.Cells = append(p.Cells, [3]float64{math.Round(box.Min.X), math.Round(box.Min.Y), math.Round(min(box.Size().X, box.Size().Y))})
		}
	}
	return p
}

func (l *webLesson) class(property, light, dark string) string {
	key := [3]string{property, light, dark}
	if l.classes[key] == "" {
		l.classes[key] = fmt.Sprint("c", len(l.classes))
		for i, colour := range key[1:] {
			fmt.Fprintf(&l.styles[i], ".%s{%s:%s}", l.classes[key], property, colour)
		}
	}
	return l.classes[key]
}

func (l *webLesson) write(w io.Writer, title string) error {
	var data strings.Builder
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(l); err != nil {
		return err
	}
	words := map[string]string{
		"title": picture.OneLine(title), "language": string(i18n.Current()), "back": i18n.T("Back"), "next": i18n.T("Next"), "play": i18n.T("Play the steps"),
		"reveal": i18n.T("Show the answer"), "hide": i18n.T("Hide the answer"), "boards": i18n.T("Boards"), "steps": i18n.T("Steps"), "theme": i18n.T("Light or dark"),
		"score": model.GuessScore.String(), "right": model.GuessRight.String(),
		"guess": i18n.T("Your guess"), "check": i18n.T("Check"), "rightValue": i18n.T("%s is right!", "{guess}"),
		"wrongValue": i18n.T("It is %s, not %s.", "{value}", "{guess}"),
		"noscript":   i18n.T("Open this file in a web browser to step through the lesson."),
	}
	for key, text := range words {
		words[key] = html.EscapeString(text)
	}
	// Only these can end a script, or hide its end.
	words["lesson"], words["light"], words["dark"] = strings.NewReplacer("</", `<\/`, "<!", `<\u0021`).Replace(data.String()), l.styles[0].String(), l.styles[1].String()
	_, err := io.WriteString(w, model.ExecuteTemplate(webPage, words))
	return err
}
