package player

import (
	"context"

	"boardlab/model"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// Present enters or leaves the presentation.
func (p *Player) Present(on bool) {
	p.doc.Finish()
	p.camera.Release()
	if on == p.Presenting {
		return
	}
	p.Presenting, p.camera.Projecting = on, on
	if p.OnText() || p.doc.Board().Lesson.Pace != model.EveryStep {
		p.Rewind()
	}
	p.open()
	p.run.Changed()
}

// open begins a presented board as its lesson says.
func (p *Player) open() {
	p.revealed = p.doc.Board().Lesson.Answer == model.AnswerAtOnce
	if p.Presenting && p.Track == Overview && !p.Spotlit() && p.hasText(Before) {
		p.Track = Before
	}
}

// answerShown is the switch that applies: a class guesses first, while an author wants the answer at once.
func (p *Player) answerShown() *bool {
	if p.Presenting {
		return &p.revealed
	}
	return &p.settings.Overlay
}

// OverlayShown reports whether the result is drawn on the board.
func (p *Player) OverlayShown() bool { return *p.answerShown() }

// ToggleOverlay hides or shows the result.
func (p *Player) ToggleOverlay() {
	*p.answerShown() = !p.OverlayShown()
	p.Rewind()
	p.run.Changed()
}

// Step goes forwards or backwards by one. While presenting, it goes through the whole lesson.
func (p *Player) Step(by int) {
	if p.isAsking && by > 0 {
		p.Answer("")
		return
	}
	p.stepTo(p.findNext(by), by)
	p.askIfQuestion(by)
}

// askIfQuestion hides the value of a step that the lesson asks about, if it was reached forwards.
func (p *Player) askIfQuestion(by int) {
	if view := p.GetView(); view != nil && by > 0 {
		p.isAsking = view.IsQuestion(p.Position)
	}
}

// StepOver is Step by a whole row or pair.
func (p *Player) StepOver(by int) {
	if view := p.GetView(); view != nil && p.isAsking && by > 0 {
		p.Answer("")
	} else if view != nil {
		stride := model.ByWrite
		if view.Stride != model.ByBookmark && view.HasBookmarks() {
			stride = model.ByBookmark
		}
		p.StepBy(stride, by)
		p.askIfQuestion(by)
	} else if sequence, ready := p.Sequence(); ready {
		p.stepTo(sequence.FindGroupStart(p.Position, by), by)
	} else {
		p.Step(by)
	}
}

func (p *Player) stepTo(next, by int) {
	sequence, ready := p.Sequence()
	switch within := p.Track != Overview && next >= 0 && (!ready || next < sequence.Len); {
	case within:
		p.Seek(p.Track, next)
	case by > 0:
		p.goOn()
	default:
		p.goBack()
	}
}

func (p *Player) hasSteps() bool {
	return p.results.Err() == nil && (!p.Presenting || p.doc.Board().Lesson.Pace != model.NoSteps && p.stepsKey() != p.refused)
}

// goOn leaves a track by its end.
func (p *Player) goOn() {
	switch {
	case p.Track == Before, p.Track == After && !p.Presenting:
		p.Seek(Overview, 0)
	case p.Track == Overview && p.hasSteps():
		p.Seek(Steps, 0)
	case !p.Presenting:
	case p.Track == Overview && !p.revealed:
		p.ToggleOverlay()
	case p.Track != After && p.hasText(After):
		p.Seek(After, 0)
	default:
		p.doc.Show(p.doc.Index + 1)
	}
}

// goBack leaves a track by its start.
func (p *Player) goBack() {
	switch {
	case p.Track > Overview || !p.Presenting:
		p.Seek(Overview, 0)
	case p.Track == After:
		p.seekEndOfBoard()
	case p.Track == Overview && !p.hasSteps() && p.revealed && p.doc.Board().Lesson.Answer != model.AnswerAtOnce:
		p.ToggleOverlay()
	case p.Track == Overview && p.hasText(Before):
		p.Seek(Before, Last)
	case p.doc.Index > 0:
		p.doc.Show(p.doc.Index - 1)
		if p.hasText(After) {
			p.Seek(After, Last)
		} else {
			p.seekEndOfBoard()
		}
	}
}

func (p *Player) seekEndOfBoard() {
	if p.doc.Board().Lesson.Pace != model.NoSteps {
		p.Seek(Steps, Last)
		return
	}
	p.revealed = true
	p.Seek(Overview, 0)
}

// Texts are a board's slides, and its speaker's notes laid out in the same way.
type Texts struct{ Before, After, Speaker []picture.TextSlide }

type textsKey struct{ heading, before, notes, after, speaker string }

// Texts returns those of the board in view, once they are laid out.
func (p *Player) Texts() (Texts, bool) {
	b, heading := p.doc.Board(), p.doc.Current().BoardName(p.doc.Index)
	return p.texts.Get(p.run, textsKey{heading, b.Lesson.Before, b.Notes, b.Lesson.After, b.Lesson.Speaker}, func(context.Context) (Texts, error) {
		return Texts{picture.Before(b, heading), picture.TextSlides(b.Lesson.After, heading), picture.TextSlides(b.Lesson.Speaker, heading)}, nil
	})
}

func (p *Player) hasText(track Track) bool {
	b := p.doc.Board()
	if track == After {
		return picture.HasSlides(b.Lesson.After)
	}
	return picture.HasSlides(b.Lesson.Before) || !picture.FitsSlide(b.Notes)
}

// OnText reports whether a text slide has the place of the board.
func (p *Player) OnText() bool { return p.Track < Overview }

func (p *Player) slides() ([]picture.TextSlide, bool) {
	texts, ready := p.Texts()
	if p.Track == After {
		return texts.After, ready
	}
	return texts.Before, ready
}

func (p *Player) textSequence() (scene.Sequence, bool) {
	slides, ready := p.slides()
	if ready {
		p.Position = min(p.Position, max(len(slides)-1, 0))
	}
	shown := scene.Scene{Content: p.doc.Board().Content}
	return scene.NewSequence(len(slides), func(i int) string { return slides[i].Title }, func(int) scene.Scene { return shown }), ready
}

// Preview shows some slides while they are being typed, which must not end that step of the history as seeking would.
func (p *Player) Preview(track Track) {
	if p.Track != track {
		p.Rewind()
		p.Track = track
		p.run.Changed()
	}
}

// TextSlide returns the slide in view. It is blank while that is being laid out.
func (p *Player) TextSlide() picture.TextSlide {
	if sequence, _ := p.Sequence(); p.Position < sequence.Len {
		slides, _ := p.slides()
		return slides[p.Position]
	}
	return picture.TextSlide{}
}
