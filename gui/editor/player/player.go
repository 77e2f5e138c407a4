// Package player walks through a result, a step or a part at a time, and presents it.
package player

import (
	"context"
	"math"
	"time"

	"boardlab/gui/editor/camera"
	"boardlab/gui/editor/document"
	"boardlab/gui/editor/results"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/scene"
	"boardlab/model/task"
	"boardlab/solve/trace"
	"boardlab/solve/trace/stepper"
)

// Track is which view of the result is on the board.
type Track int

// The tracks.
const (
	Before Track = iota - 2 // the text slides before the board
	After
	Overview
	Parts // one run, move or line
	Steps // one step of the algorithm
)

// Last, as a position, is the end of a track whose length is not yet known.
const Last = math.MaxInt32

// Player belongs to the UI thread.
type Player struct {
	Track      Track
	Position   int
	Presenting bool
	// onSeek is called before the player takes over the board.
	onSeek func()

	run      *work.Runner
	doc      *document.State
	results  *results.Results
	camera   *camera.Camera
	settings *settings.Settings
	// revealed says that the answer of the presented board is up. It is about that board alone.
	revealed bool

	steps    work.Lazy[stepsKey, steps]
	texts    work.Lazy[textsKey, Texts]
	autoplay work.Timer
	scene    work.Lazy[sceneKey, scene.Scene]
	shown    sceneKey
	// refused is of steps that could not be had, and that a presentation passes over.
	refused   stepsKey
	lastScene scene.Scene
	// animatedFrom is when the scene's animation began. Only a step forwards is animated.
	animatedFrom time.Time
	animate      bool
	spotlight    *scene.Scene
	tracing
}

// New returns a player that shows the whole result.
func New(run *work.Runner, doc *document.State, r *results.Results, c *camera.Camera, s *settings.Settings) *Player {
	return &Player{run: run, doc: doc, results: r, camera: c, settings: s, onSeek: func() {}}
}

// Follow keeps up with the document.
func (p *Player) Follow(shift document.ChangeEvent) {
	if shift.Edited {
		// Once the class has seen the steps, an edit shows its result at once.
		p.revealed = p.revealed || p.Track > Overview
		p.Rewind()
	}
	if shift.OtherBoard {
		p.open()
	}
}

// Recording returns the work on the steps.
func (p *Player) Recording() work.Stoppable {
	return work.Stoppable{Task: &p.steps.Task, Stop: p.Rewind}
}

// stepsKey is all that the steps depend on.
type stepsKey struct {
	result *results.Result
	method model.Walkthrough
	lesson model.Lesson // only what trims them, and how a program is stepped
}

// steps has a view if they are those of a recorded program.
type steps struct {
	scene.Sequence
	view *stepper.View
}

func (p *Player) stepsKey() stepsKey {
	key := stepsKey{result: p.results.Result(), method: p.results.Method()}
	if lesson := p.doc.Board().Lesson; p.Presenting {
		key.lesson = model.Lesson{Pace: lesson.Pace, Structures: lesson.Structures}
	}
	key.lesson.TraceConfig = p.GetTraceConfig()
	return key
}

type sceneKey struct {
	stepsKey
	track    Track
	position int
	isAsking bool
	guess    string
}

// Rewind goes back to the whole result.
func (p *Player) Rewind() {
	p.Track, p.Position, p.spotlight, p.shown, p.lastScene = Overview, 0, nil, sceneKey{}, scene.Scene{}
	p.scene.Forget()
	p.autoplay.Stop()
	p.steps.Forget()
	p.tracing.stepping = stepping{}
}

// Spotlight shows a scene in place of the result, until the next edit or step.
func (p *Player) Spotlight(scene scene.Scene) {
	p.onSeek()
	p.Rewind()
	p.spotlight = &scene
	p.camera.Inspect(scene.Focus())
	p.run.Changed()
}

// Spotlit reports whether such a scene is on the board.
func (p *Player) Spotlit() bool { return p.spotlight != nil }

// Sequence returns the scenes of the current track, once they are known.
func (p *Player) Sequence() (scene.Sequence, bool) {
	result := p.results.Result()
	switch {
	case p.OnText():
		return p.textSequence()
	case result == nil || p.Track == Overview:
		return scene.Sequence{}, false
	case p.Track == Parts:
		p.Position = min(p.Position, max(result.Parts.Len-1, 0))
		return result.Parts, result.Parts.Len > 0
	}
	key, problem, board, budget := p.stepsKey(), p.doc.Current().Problem, p.doc.Board(), p.settings.Budget
	found, ready := p.steps.Get(p.run, key, func(ctx context.Context) (steps, error) {
		if program, isProgram := result.Solution.(trace.Steppable); isProgram {
			return recordSteps(ctx, program, key.lesson)
		}
		sequence, err := problem.Steps(task.WithSearchBudget(ctx, budget), key.method, board, result.Solution)
		if err != nil {
			return steps{}, err
		}
		return steps{Sequence: key.lesson.Trim(sequence)}, nil
	})
	if err := p.steps.Err(); err != nil {
		p.Rewind()
		p.doc.ErrorMessage, p.refused = err.Error(), key
	} else if ready {
		p.adoptView(found.view, result)
		p.Position = min(p.Position, found.Len-1)
	}
	return found.Sequence, ready
}

// Seek goes to a position on a track.
func (p *Player) Seek(track Track, position int) {
	p.autoplay.Stop()
	p.seek(track, position)
}

func (p *Player) seek(track Track, position int) {
	p.doc.Finish()
	p.onSeek()
	p.animate = track == p.Track && position == p.Position+1
	p.Track, p.Position, p.spotlight = track, max(position, 0), nil
	p.isAsking, p.guess = false, ""
	p.run.Changed()
}

// Playing reports whether the steps are advancing by themselves.
func (p *Player) Playing() bool { return p.autoplay.Active() }

// TogglePlaying starts or pauses the steps.
func (p *Player) TogglePlaying() {
	if p.Playing() {
		p.autoplay.Stop()
		p.run.Changed()
		return
	}
	if steps, ready := p.Sequence(); p.Track != Steps || ready && p.Position == steps.Len-1 {
		p.Seek(Steps, 0)
	}
	p.autoplay.Set(p.run, p.stepTime(), p.advance)
	p.run.Changed()
}

func (p *Player) stepTime() time.Duration {
	return time.Duration(float64(time.Second) / p.settings.Speed)
}

func (p *Player) advance() {
	steps, ready := p.Sequence()
	if ready {
		p.seek(Steps, min(p.findNext(1), steps.Len-1))
	}
	if ready && p.Position < steps.Len-1 || !ready && (p.steps.Running() || p.results.Solving().Running()) {
		p.autoplay.Set(p.run, p.stepTime(), p.advance)
	}
	p.run.Changed()
}

// Scene returns what the player has on the board now.
func (p *Player) Scene() scene.Scene {
	if p.spotlight != nil {
		return *p.spotlight
	}
	result := p.results.Result()
	p.prefetch(result)
	sequence, ready := p.Sequence()
	if ready && !p.OnText() {
		key, view := sceneKey{p.stepsKey(), p.Track, p.Position, p.isAsking, p.guess}, p.GetView()
		scene, ready := p.scene.Get(p.run, key, func(context.Context) (scene.Scene, error) { return key.createScene(sequence, view), nil })
		if ready && key != p.shown {
			p.shown, p.lastScene = key, scene
			p.followLayer(scene)
			p.Arrive(scene, p.animate)
		}
	}
	// The step before stays up until this one is drawn.
	if (ready && !p.OnText() || p.GetView() != nil) && p.shown.result == result && p.shown.method == p.results.Method() && result != nil {
		return p.lastScene
	}
	switch {
	case !p.OverlayShown():
		return scene.Scene{Content: p.doc.Board().Content}
	case result == nil:
		return scene.Scene{Content: p.doc.Board().Content, Message: p.results.Summary()}
	}
	return result.Overview
}

// Arrive turns the camera to a scene that has just come up, and starts its animation if asked to.
func (p *Player) Arrive(scene scene.Scene, animate bool) {
	p.animatedFrom = time.Time{}
	if animate {
		p.animatedFrom = time.Now()
	}
	if p.Track == Parts {
		p.camera.Inspect(scene.Focus())
	} else {
		p.camera.Reveal(scene.Focus())
	}
}

// Pending returns how much of the animation is still to come.
func (p *Player) Pending() float64 {
	length := min(250*time.Millisecond, p.stepTime()/2)
	left := max(1-float64(time.Since(p.animatedFrom))/float64(length), 0)
	return left * left
}

// SetOnSeek sets the function that is called before the player takes over the board.
func (p *Player) SetOnSeek(callback func()) { p.onSeek = callback }
