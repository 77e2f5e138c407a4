// Package export lays puzzles out as pictures, handouts and slides, and writes them. It needs no display.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/atomicfile"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/model/task"
	"boardlab/model/text"
)

// Content is how much of the answer a picture gives away.
type Content int

// The contents.
const (
	Unsolved Content = iota
	Solution
	Steps
)

// Request is what to export. The zero value of each option is its default.
type Request struct {
	Document *model.Document
	// Method is for the boards that keep none of their own or, if it is Chosen, for all.
	model.Walkthrough
	Chosen bool
	// Code is for slides, in the same way.
	Code       model.CodeStyle
	CodeChosen bool
	Content    Content
	// Scene, if set, is drawn in place of the solution of the one board.
	Scene      *scene.Scene
	Greyscale  bool
	NoDrawings bool
	Compact    bool
	Area       geom.Area // of each board; none means all of it
	Cell       int       // in pixels; 0 chooses by the board's size
	// FirstStep and LastStep count from 1; 0 leaves that end open.
	FirstStep, LastStep int
	// A worksheet can be on Letter paper in place of A4, leave out its answer key, and print the boards' notes.
	Letter, NoKey, Notes bool
	// Students, if set, makes it a class set of so many numbered sheets.
	Students int
	// A picture can leave out its title and its background, and have a file for Each board or step.
	NoTitle, NoBackground, Each bool

	// An archive has a layout, and a form for its answers where the file leaves that open.
	Layout, Output string
	// Force packs boards that break the judge's constraints.
	Force bool
	// InputsOnly leaves the answers out of an archive.
	InputsOnly bool
	// Others is a source, or a folder of them, to be graded and put in a package under their verdicts.
	Others string
	// NoSandbox runs those even if the sandbox fails its probe.
	NoSandbox bool
}

// ParseRange reads a range of steps, like 10-20, 10- or 7. An empty one is all of them.
func ParseRange(written string) (first, last int, err error) {
	from, to, isRange := strings.Cut(strings.TrimSpace(written), "-")
	if !isRange {
		to = from
	}
	var ends [2]int
	for i, end := range [2]string{strings.TrimSpace(from), strings.TrimSpace(to)} {
		ends[i], err = strconv.Atoi(end)
		if end != "" && (err != nil || ends[i] < 1) {
			return 0, 0, i18n.Errorf("write a range of steps like 10-20")
		}
	}
	return ends[0], ends[1], nil
}

// Format is a kind of file.
type Format struct {
	Label  i18n.Phrase
	Ending string
	// Plan does all that comes before writing.
	Plan func(context.Context, *Request) (Plan, error)
	// Pictures are drawn. Those that are Raster have pixels, and so a cell size.
	Picture, Raster bool
	// Lesson says that it is always of the steps, with the text slides.
	Lesson bool
}

// The formats.
var (
	PNG   = pictureFormat(Format{Label: i18n.N("PNG picture"), Ending: ".png", Raster: true}, planPNG, picture.EncodePNG)
	SVG   = pictureFormat(Format{Label: i18n.N("SVG picture"), Ending: ".svg"}, planSVG, picture.EncodeSVG)
	PDF   = pictureFormat(Format{Label: i18n.N("PDF worksheet or slides"), Ending: ".pdf"}, planPDF, picture.EncodePDF)
	GIF   = pictureFormat(Format{Label: i18n.N("GIF animation"), Ending: ".gif", Raster: true}, planGIF, picture.EncodeGIF)
	TikZ  = pictureFormat(Format{Label: i18n.N("TikZ for LaTeX"), Ending: ".tex"}, planTikZ, picture.EncodeTikZ)
	Web   = &Format{Label: i18n.N("Web page for students"), Ending: ".html", Plan: skipRawTests(planWeb), Picture: true, Lesson: true}
	Deck  = &Format{Label: i18n.N("PowerPoint slides"), Ending: ".pptx", Plan: skipRawTests(planDeck), Picture: true, Lesson: true}
	Judge = &Format{Label: i18n.N("Input file"), Ending: ".in", Plan: planJudgeText}
)

// pictureFormat plans a picture as pages, which checks its size, and only then draws it.
func pictureFormat(f Format, layOut func(context.Context, *Request) ([]picture.Page, error),
	encode func(ctx context.Context, w io.Writer, title string, pages []picture.Page) error) *Format {
	f.Picture = true
	f.Plan = skipRawTests(func(ctx context.Context, r *Request) (Plan, error) {
		pages, err := layOut(ctx, r)
		if err == nil && f.Ending != ".svg" { // whatever shows an SVG brings its own fonts
			err = r.checkFonts()
		}
		plan := Plan{Pages: pages, Encode: func(ctx context.Context, w io.Writer) error { return encode(ctx, w, r.title(), pages) }}
		if r.Each && SheetOption.Matters(&f, r) {
			plan.Files, plan.skipped = len(pages), r.skippedSteps()
			plan.Save = func(ctx context.Context, path string) error {
				_, err := task.ParallelMap(ctx, len(pages), func(ctx context.Context, i int) (bool, error) {
					pagePath := numbered(path, plan.skipped+i+1)
					return true, atomicfile.WriteContext(ctx, pagePath, func(w io.Writer) error { return encode(ctx, w, r.title(), pages[i:]) })
				})
				return err
			}
		}
		if err == nil && f.Raster {
			plan.Summary = i18n.T("%.0f × %.0f pixels", pages[0].Size.X, pages[0].Size.Y)
		}
		return plan, err
	})
	return &f
}

// skipRawTests returns a Format.Plan that draws only the tests that have a board, and notes how many have none.
func skipRawTests(planBoards func(context.Context, *Request) (Plan, error)) func(context.Context, *Request) (Plan, error) {
	return func(ctx context.Context, r *Request) (Plan, error) {
		var indexes []int
		for i, board := range r.Document.Boards {
			if !board.IsRaw() {
				indexes = append(indexes, i)
			}
		}
		rawCount := len(r.Document.Boards) - len(indexes)
		if rawCount == 0 {
			return planBoards(ctx, r)
		}
		if len(indexes) == 0 {
			return planBoards(ctx, r) // it fails, unless the steps show a program's own array
		}
		drawn := *r
		drawn.Document = r.Document.SelectBoards(indexes...)
		plan, err := planBoards(ctx, &drawn)
		plan.Notes = append(plan.Notes, i18n.T("%d raw {test is|tests are} left out, having no board to draw", rawCount))
		return plan, err
	}
}

func newRawTestError() error { return i18n.Errorf("it is a raw test, which has no board to draw") }

// skippedSteps lets the file of a step have the step's number, so that part of a series can be exported again.
func (r *Request) skippedSteps() int {
	if len(r.Document.Boards) > 1 || r.Content != Steps {
		return 0
	}
	return max(r.FirstStep-1, 0)
}

// numbered returns the name of one of several files, such as steps-007.png.
func numbered(path string, number int) string {
	return fmt.Sprintf("%s-%03d%s", strings.TrimSuffix(path, filepath.Ext(path)), number, filepath.Ext(path))
}

// Paths lists the files that Write writes, given a path.
func (p Plan) Paths(path string) (paths []string) {
	for i := range p.Files {
		paths = append(paths, numbered(path, p.skipped+i+1))
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}

func planJudgeText(_ context.Context, r *Request) (Plan, error) {
	const mostShown = 8000
	if err := r.CheckWhole(); err != nil {
		return Plan{}, err
	}
	text, err := r.Document.FormatTestInput()
	return Plan{
		Listing: strings.Split(string(text[:min(len(text), mostShown)]), "\n"), Summary: i18n.T("%d {byte|bytes}", len(text)),
		Encode: func(_ context.Context, w io.Writer) error {
			_, err := w.Write(text)
			return err
		},
	}, err
}

// CheckWhole refuses a part of a board, for the formats that are not pictures.
func (r *Request) CheckWhole() error {
	if !r.Area.None() {
		return i18n.Errorf("an input file holds whole boards; crop the board to export a part")
	}
	return nil
}

// Plan is an export that has passed its checks, and is ready to preview or write.
type Plan struct {
	// A picture's preview is its Pages, and that of anything else some lines of text.
	Pages   []picture.Page
	Listing []string
	// Notes says what to know before it is written.
	Notes []string
	// Summary says how large it is.
	Summary string
	Encode  func(context.Context, io.Writer) error
	// Save takes the place of Encode where the export may be more than one file.
	Save func(ctx context.Context, path string) error
	// Files is how many numbered files it is, if it is not one. Their numbers come after the skipped ones.
	Files, skipped int
}

// Write saves the export. If it fails or is cancelled, any older file stays whole.
func (p Plan) Write(ctx context.Context, path string) error {
	if p.Save != nil {
		return p.Save(ctx, path)
	}
	return atomicfile.WriteContext(ctx, path, func(w io.Writer) error { return p.Encode(ctx, stoppable{ctx, w}) })
}

// stoppable lets an encoder that takes no context be cancelled all the same.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(data []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(data)
}

func (r *Request) methodOf(b *model.Board) model.Walkthrough {
	if own, kept := r.Document.Problem.MethodOf(b); kept && !r.Chosen {
		return own
	}
	return r.Walkthrough
}

func (r *Request) title() string {
	if p := r.Document; len(p.Boards) == 1 && (p.Boards[0].Name != "" || p.Title == "") {
		return p.WithoutGeneratedNames().BoardName(0)
	}
	return r.bookTitle()
}

func (r *Request) bookTitle() string {
	if r.Document.Title != "" {
		return r.Document.Title
	}
	return r.Document.Problem.Kind.Title.String()
}

// statement returns the author's own, where there is no other account of the task. It is Markdown.
func (r *Request) statement() string {
	if r.Algorithm.Name != model.ProgramName {
		return ""
	}
	return r.Document.Problem.Statement.Text
}

func (r *Request) theme() *picture.Theme {
	if r.Greyscale {
		return picture.Greyscale
	}
	return picture.Paper
}

// checkFonts refuses to draw empty boxes for letters.
func (r *Request) checkFonts() error {
	texts := []string{r.bookTitle(), r.Algorithm.About.String(), r.statement(), picture.SummarizeStatement(r.statement())}
	for _, board := range r.Document.Boards {
		texts = append(texts, board.Name, board.Notes, board.Lesson.Before, board.Lesson.After, text.WriteDrawings(board.Drawings))
	}
	for _, words := range texts {
		if letter, missing := picture.MissingLetter(words); missing {
			return i18n.Errorf("no installed font has %q; install one, such as fonts-wqy-microhei for Chinese or fonts-noto-color-emoji", string(letter))
		}
	}
	return nil
}
