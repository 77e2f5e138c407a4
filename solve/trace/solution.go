package trace

import (
	"encoding/json/jsontext"
	"slices"
	"strings"
	"sync"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Run is what a program did on one board.
type Run struct {
	Board          *model.Board
	Output, Stderr []byte
	// Fault says why it has no answer. What it drew until then can still be stepped.
	Fault error
	// Says begins the sentence about its result.
	Says string
	// Recorder is nil unless the program may be stepped.
	Recorder *Recorder
}

type solution struct {
	Run
	*trace
	overlay []scene.Mark
	format  cells.CellFormat
	// recorded is set once the run has been recorded, under recordingMutex.
	recorded       *recordedRun
	recordingMutex sync.Mutex
}

// Solution returns a run as a solution, with its output drawn in one of the model.Overlays.
func Solution(r Run, material cells.CellFormat, draw string) model.Solution {
	s := &solution{Run: r, trace: read(r.Stderr, r.Board.Dimensions()), format: material}
	s.Stderr = nil
	if r.Fault == nil {
		s.overlay = overlay(r.Board, material, r.Output, draw)
	}
	return s
}

// Sentence says what an output is, or if it is long only how long.
func Sentence(output []byte) string {
	text := strings.TrimSpace(string(output[:min(len(output), 1<<20)]))
	first, _, _ := strings.Cut(text, "\n")
	switch lines := strings.Count(strings.TrimSpace(string(output)), "\n") + 1; {
	case text == "":
		return i18n.T("The output is empty.")
	case lines == 1:
		return i18n.T("Output: %s", tidy(text, 120))
	case lines <= 3 && len(text) <= 60:
		return i18n.T("Output: %s", tidy(strings.ReplaceAll(text, "\n", " / "), 120))
	default:
		return i18n.T("Output: %s, and %d more {line|lines}.", tidy(strings.TrimSpace(first), 40), lines-1)
	}
}

func (s *solution) result() string {
	says := Sentence(s.Output)
	if s.Fault != nil {
		says = tidy(s.Fault.Error(), 300)
	}
	return strings.Join(slices.DeleteFunc([]string{says, s.Says, s.complaint}, func(part string) bool { return part == "" }), "\n")
}

// addDrawing adds to a scene the marks that stay at a checkpoint, with overlay over them, and those that have passed since another.
func (t *trace) addDrawing(shown *scene.Scene, from, to checkpoint, overlay []scene.Mark) {
	covered, elements := map[geom.Cell]bool{}, shown.LazyMarks
	for _, mark := range overlay {
		covered[mark.From] = covered[mark.From] || mark.Shape == scene.Cover
	}
	shown.LazyMarks = func(visible geom.Area, yield func(scene.Mark) bool) {
		continues := true
		if elements != nil {
			elements(visible, func(mark scene.Mark) bool {
				continues = covered[mark.From] || yield(mark)
				return continues
			})
		}
		for _, d := range t.lasting[:to.lasting] {
			if continues && d.until >= to.lasting && !d.isErased && (d.shape != scene.Note || !covered[d.from]) && geom.Span(d.from, d.to).Meets(visible) {
				continues = yield(scene.Mark{Shape: d.shape, From: d.from, To: d.to, Label: d.label, Piece: d.colour})
			}
		}
		for _, mark := range overlay {
			continues = continues && yield(mark)
		}
	}
	for _, d := range t.passing[from.passing:min(to.passing, from.passing+model.MaxViolationMarks)] {
		shown.Marks = append(shown.Marks, scene.MarkAt(scene.Frame, scene.Focus, d.from))
		if d.label != "" {
			shown.Marks = append(shown.Marks, scene.TagAt(d.from, scene.Focus, d.label))
		}
	}
}

// scene shows the drawing at the end of a step.
func (s *solution) scene(number int, overlay []scene.Mark) scene.Scene {
	shown := scene.Scene{Content: s.Board.Content}
	s.addDrawing(&shown, s.ended(number-1), s.ended(number), overlay)
	return shown
}

// ended returns the end of a step, counted from 1. Step 0 is the start, and the one past the last is the result.
func (t *trace) ended(number int) checkpoint {
	if number > len(t.steps) {
		return t.getCheckpoint()
	} else if number > 0 {
		return t.steps[number-1].checkpoint
	}
	return checkpoint{}
}

// getCaption returns the sentence of a step, counted from 1.
func (t *trace) getCaption(number int) string {
	if t.steps[number-1].says == "" {
		return i18n.T("Step %d.", number)
	}
	return tidy(t.steps[number-1].says, 400)
}

func (s *solution) Overview() scene.Scene {
	scene := s.scene(len(s.steps)+1, s.overlay)
	scene.Message = s.result()
	return scene
}

func (s *solution) says(number int) string {
	switch {
	case number > len(s.steps):
		return strings.ReplaceAll(s.result(), "\n", " ")
	case len(s.steps) == 0:
		return i18n.T("The program starts. It prints no @step, so its result comes next.")
	case number == 0:
		return i18n.T("The program starts.")
	}
	return s.getCaption(number)
}

func (s *solution) Steps() (scene.Sequence, error) {
	return scene.NewSequence(len(s.steps)+2, s.says, func(number int) scene.Scene {
		scene := s.scene(number, nil)
		if number > len(s.steps) {
			scene = s.Overview()
		}
		scene.Panels = s.panels(s.ended(number))
		return scene
	}), nil
}

func (t *trace) panels(at checkpoint) (panels scene.Panels) {
	const mostItems = 60
	for _, v := range t.variables {
		shown, _ := slices.BinarySearch(v.stderrLengths, at.stderrLength+1)
		value := ""
		if shown > 0 {
			value = v.values[shown-1]
		}
		if !v.isList {
			panels.Counters = append(panels.Counters, scene.Counter{Name: tidy(v.name, 20), Text: tidy(value, 20), Unset: shown == 0})
			continue
		}
		list := scene.List{Name: tidy(v.name, 20)}
		for word := range strings.FieldsSeq(value) {
			list.MoreAfter = len(list.Items) == mostItems
			if list.MoreAfter {
				break
			}
			list.Items = append(list.Items, scene.Item{Text: tidy(word, 20)})
		}
		panels.Lists = append(panels.Lists, list)
	}
	return panels
}

// Parts lists the program's own steps.
func (s *solution) Parts() scene.Sequence {
	steps, _ := s.Steps()
	parts := steps.From(1)
	parts.Len--
	return parts
}

func (s *solution) Answer(string) ([]byte, error) { return s.Output, s.Fault }

func (s *solution) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return model.PlainSolution{Output: string(s.Output)}.MarshalJSONTo(encoder)
}
