package player

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"boardlab/gui/editor/results"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/solve/trace"
	"boardlab/solve/trace/stepper"
)

// FirstProblem, as a position, is a program's fault or its first difference from the reference, and otherwise the start.
const FirstProblem = Last - 1

// tracing is the state of stepping a recorded program.
type tracing struct {
	stepping
	// unsavedConfig is for a program that the file does not name, and so keeps no choices for.
	unsavedConfig model.TraceConfig
	prefetched    work.Lazy[*results.Result, *stepper.View]
}

// stepping is what Rewind forgets.
type stepping struct {
	// view is the latest that was made of viewResult. It stays while another is being made under new choices.
	view       *stepper.View
	viewResult *results.Result
	// isAsking hides the value that the step writes, and guess is what the class then said.
	isAsking bool
	guess    string
	history  *History
	// printedStep is the @step to go to once the steps are known, or 0.
	printedStep int
}

// History is the values that a cell has had.
type History struct {
	Name    string
	Entries []stepper.HistoryEntry
}

func recordSteps(ctx context.Context, program trace.Steppable, lesson model.Lesson) (steps, error) {
	view, err := program.NewView(ctx, lesson.TraceConfig)
	if err != nil {
		printed, err := program.ListPrintedSteps(err)
		return steps{Sequence: lesson.Trim(printed)}, err
	}
	picture.HighlightListing(view.Listing) // fills its cache off the UI thread
	return steps{model.Lesson{Structures: lesson.Structures}.Trim(view.Sequence()), view}, nil
}

// prefetch records a program on a board of classroom size as soon as it has run, so that the first step comes at once.
func (p *Player) prefetch(result *results.Result) {
	const maxCellCount = 2500
	size := p.doc.Board().Dimensions()
	if result == nil || size.Rows > maxCellCount/size.Cols || p.doc.Dragging() {
		p.prefetched.Forget()
	} else if program, isProgram := result.Solution.(trace.Steppable); isProgram {
		p.prefetched.Get(p.run, result, func(ctx context.Context) (*stepper.View, error) { return program.NewView(ctx, model.TraceConfig{}) })
	}
}

func (p *Player) adoptView(view *stepper.View, result *results.Result) {
	if view != p.view {
		p.history = nil
	}
	p.view, p.viewResult = view, result
	for ; p.printedStep > 0; p.printedStep-- {
		p.Position = p.findNextPrinted()
	}
	if p.Position != FirstProblem {
		return
	}
	p.Position = 0
	if view != nil {
		if position, found := view.FindProblem(); found {
			p.Position = position
		}
	}
}

// followLayer puts in view the layer of the board that a step of a recorded program is about.
func (p *Player) followLayer(shown scene.Scene) {
	index := slices.IndexFunc(p.doc.GetShapes().Layers, func(layer model.Layer) bool { return layer.Content == shown.Content })
	if p.IsTracing() && index >= 0 && p.doc.GetLayerBoard().Content != shown.Content {
		p.doc.ShowLayer(index)
	}
}

func (p *Player) findNextPrinted() int {
	if p.view == nil {
		return p.Position + 1
	}
	for position := p.Position; position < p.view.Len(); {
		if position = p.view.FindStop(model.ByBookmark, position, 1); p.view.Captions[p.view.GetStep(position)] != "" {
			return position
		}
	}
	return p.Position
}

// SeekPrintedStep goes to where a program prints its number-th @step.
func (p *Player) SeekPrintedStep(number int) {
	p.Seek(Steps, 0)
	p.printedStep = number
}

// GetView returns the recorded program that is being stepped, or nil.
func (p *Player) GetView() *stepper.View {
	if p.Track != Steps || p.spotlight != nil || p.viewResult != p.results.Result() {
		return nil
	}
	return p.view
}

// IsTracing reports whether a recorded program is being stepped.
func (p *Player) IsTracing() bool { return p.GetView() != nil }

func (p *Player) isReference() bool {
	return p.results.Algorithm() == p.doc.GetWithPrograms().Problem.RuleSet.Reference
}

// GetTraceConfig returns how the chosen program is stepped.
func (p *Player) GetTraceConfig() model.TraceConfig {
	if p.isReference() {
		return p.doc.Board().Lesson.TraceConfig
	}
	return p.unsavedConfig
}

// ConfigureTrace changes that. The board's lesson keeps the choices for the reference solution.
func (p *Player) ConfigureTrace(change func(*model.TraceConfig)) {
	if p.isReference() {
		p.doc.SetLesson(func(l *model.Lesson) { change(&l.TraceConfig) })
	} else {
		change(&p.unsavedConfig)
	}
	p.run.Changed()
}

// ForgetTraceConfig drops the choices that the file does not keep.
func (p *Player) ForgetTraceConfig() { p.unsavedConfig = model.TraceConfig{} }

// SetBookmark replaces the bookmark of the current step or, if isKept is false, removes it.
func (p *Player) SetBookmark(bookmark model.Bookmark, isKept bool) {
	p.ConfigureTrace(func(config *model.TraceConfig) {
		bookmarks, _ := model.ParseBookmarks([]byte(config.Bookmarks)) // they were checked when they were read
		bookmarks = slices.DeleteFunc(bookmarks, func(b model.Bookmark) bool { return b.Line == bookmark.Line && b.Count == bookmark.Count })
		if isKept {
			bookmarks = append(bookmarks, bookmark)
		}
		config.Bookmarks = model.FormatBookmarks(bookmarks)
	})
}

// findNext returns the position that one step leads to.
func (p *Player) findNext(by int) int {
	if view := p.GetView(); view != nil {
		return view.FindStop(view.Stride, p.Position, by)
	}
	return p.Position + by
}

// StepBy goes to the next stop of a stride. It begins the steps if they have not begun.
func (p *Player) StepBy(stride model.Stride, by int) {
	if view := p.GetView(); view != nil {
		p.Seek(Steps, min(view.FindStop(stride, p.Position, by), view.Len()-1))
	} else {
		p.Step(by)
	}
}

// RunToLine goes to the next execution of a line, or the previous one.
func (p *Player) RunToLine(line, by int) {
	view := p.GetView()
	if view == nil {
		return
	}
	position, found := view.FindLine(line, p.Position, by)
	if !found {
		position, found = view.FindLine(line, p.Position, -by)
	}
	if p.doc.ErrorMessage = ""; !found {
		p.doc.ErrorMessage = i18n.T("Line %d does not run at any other step after the input is read.", line)
	}
	p.Seek(Steps, position)
}

// InspectCell lists the history of a cell of a pane, and goes to the write that gave it its value or, if it has none yet, to the first.
func (p *Player) InspectCell(paneIndex int, cell geom.Cell) {
	name, entries := p.GetView().ListHistory(paneIndex, cell, p.Position)
	if p.history = nil; name != "" {
		p.history = &History{name, entries}
	}
	target := -1
	for _, entry := range entries {
		if entry.Position > 0 && (entry.Position <= p.Position || target < 0) {
			target = entry.Position
		}
	}
	if target >= 0 {
		p.Seek(Steps, target)
	}
	p.run.Changed()
}

// GetHistory returns that of the cell last inspected, or nil.
func (p *Player) GetHistory() *History { return p.history }

// CanPredict reports whether a value is still to be written.
func (p *Player) CanPredict() bool {
	view := p.GetView()
	if view == nil {
		return false
	}
	_, found := view.FindQuestion(p.Position)
	return found && !p.isAsking
}

// Predict goes to the next write, with its value hidden.
func (p *Player) Predict() {
	if p.CanPredict() {
		position, _ := p.GetView().FindQuestion(p.Position)
		p.Seek(Steps, position)
		p.isAsking = true
	}
}

// IsAsking reports whether the class is to predict a value.
func (p *Player) IsAsking() bool { return p.isAsking && p.IsTracing() }

// Answer reveals the hidden value, and checks a guess unless that is empty.
func (p *Player) Answer(guess string) {
	p.isAsking, p.guess = false, strings.TrimSpace(guess)
	p.run.Changed()
}

func (k sceneKey) createScene(sequence scene.Sequence, view *stepper.View) scene.Scene {
	if view == nil || !k.isAsking && k.guess == "" {
		return sequence.Scene(k.position)
	}
	question, isAsked := view.GetQuestion(k.position)
	if isAsked && k.isAsking {
		return question
	}
	shown := sequence.Scene(k.position)
	verdict, sign := i18n.T("%s is right!", k.guess), scene.Mark{Shape: scene.Tick, Role: scene.Good}
	if !isSameValue(k.guess, question.Answer) {
		verdict, sign = i18n.T("It is %s, not %s.", question.Answer, i18n.Shortened(k.guess, 20)), scene.Mark{Shape: scene.Cross, Role: scene.Bad}
	}
	for _, mark := range question.Marks {
		if mark.Shape == scene.Element && mark.Label == "?" {
			shown.Marks = append(shown.Marks, scene.MarkAt(sign.Shape, sign.Role, mark.From))
		}
	}
	if isAsked {
		shown.Message = verdict + " " + shown.Message
	}
	return shown
}

func isSameValue(guess, answer string) bool {
	if spelled, isBoolean := map[string]string{"true": "1", "false": "0"}[strings.ToLower(guess)]; isBoolean {
		guess = spelled
	}
	if _, err := strconv.ParseInt(answer, 10, 64); err == nil {
		number, err := strconv.ParseInt(guess, 10, 64)
		return err == nil && strconv.FormatInt(number, 10) == answer
	}
	guessed, guessErr := strconv.ParseFloat(guess, 64)
	expected, answerErr := strconv.ParseFloat(answer, 64)
	return guess == answer || guessErr == nil && answerErr == nil && guessed == expected
}
