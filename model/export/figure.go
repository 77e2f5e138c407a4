package export

import (
	"cmp"
	"context"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/model/task"
)

// figure is one scene of one board, with its heading.
type figure struct {
	view  picture.View
	board *model.Board
	// boardView is the view of the board itself, which view differs from only for a program's own array.
	boardView   picture.View
	heading     string
	named       bool // the heading says more than "Board 1"
	says        string
	step, steps int
	scene       func() scene.Scene
	// shape is a scene with the panels that all of the board's have.
	shape scene.Scene
	// solution is nil in a figure of the puzzle alone.
	solution model.Solution
}

// budget is the most that a format can sensibly hold.
type budget struct{ figures, side, pieces int }

// less lists the ways to export less.
func (r *Request) less(content Content) (remedies []model.Hint) {
	if cells.Supports[cells.Foldable](r.Document.Boards[0].Content) && !r.Compact {
		remedies = append(remedies, model.CompactView)
	} else if len(r.Document.Boards) > 1 {
		remedies = append(remedies, model.OneBoard)
	}
	if content == Steps {
		remedies = append(remedies, model.FewerSteps)
	}
	return append(remedies, model.AnArea)
}

// frames returns the figure of each board, without a scene.
func (r *Request) frames(ctx context.Context, content Content, most budget) ([]figure, error) {
	p := r.Document
	if content != Solution {
		p = p.WithoutGeneratedNames()
	}
	if len(p.Boards) > most.figures {
		return nil, model.WithHints(i18n.Errorf("%d boards is past this format's limit of %d", len(p.Boards), most.figures), model.OneBoard)
	}
	return task.ParallelMap(task.WithoutProgress(ctx), len(p.Boards), func(_ context.Context, i int) (figure, error) {
		board := p.Boards[i]
		if r.NoDrawings {
			board = board.With(func(b *model.Board) { b.Drawings = nil })
		}
		f := figure{board: board, heading: p.Heading(i)}
		f.named = board.Name != "" || f.heading != p.BoardName(i) || len(p.Boards) > 1
		f.view = picture.View{CellFormat: p.Problem.Kind.CellFormat, Theme: r.theme(), Area: r.Area}
		f.view.Layout = picture.NewBoardLayout(p.Problem.Kind, board, 0, r.Compact)
		f.boardView = f.view
		if !r.Area.None() && (!board.Has(r.Area.Min) || !board.Has(r.Area.Max)) {
			return f, p.WrapWithBoard(i, i18n.Errorf("the area reaches off the %d × %d board", board.Area().Rows(), board.Area().Cols()))
		}
		return f, r.checkSide(f, i, most)
	})
}

// checkSide refuses the figure of the board at index if it has too many rows or columns.
func (r *Request) checkSide(f figure, index int, most budget) error {
	if side := f.side(); side > float64(most.side) {
		err := i18n.Errorf("%.0f cells a side is past this format's limit of %d", side, most.side)
		return r.Document.WrapWithBoard(index, model.WithHints(err, r.less(Unsolved)...))
	}
	return nil
}

// resize returns f with the view for shown, whose content is a blank grid if a program's array does not lie on the board.
func (f figure) resize(shown scene.Scene) figure {
	f.view = f.boardView
	if size := shown.Content.Dimensions(); shown.Title != "" && (f.board.IsRaw() || size != f.board.Dimensions()) {
		f.view.CellFormat, f.view.Layout, f.view.Area = picture.BlankCells, picture.NewPlainLayout(size), geom.Area{}
	}
	return f
}

// figures returns the boards, their solutions or their steps. Scenes are made only when they are drawn.
func (r *Request) figures(ctx context.Context, content Content, most budget) ([]figure, error) {
	frames, err := r.frames(ctx, content, most)
	if err != nil {
		return nil, err
	}
	var figures []figure
	pieces := 0
	for i, f := range frames {
		if f.board.IsRaw() && content != Steps && r.Scene == nil {
			return nil, r.Document.WrapWithBoard(i, newRawTestError())
		}
		scenes, err := r.scenes(task.WithoutProgress(ctx), &f, content)
		if err != nil {
			return nil, r.Document.WrapWithBoard(i, err)
		}
		first, last := 1, scenes.Len
		if content == Steps {
			first, last, f.steps = cmp.Or(r.FirstStep, 1), min(cmp.Or(r.LastStep, last), last), scenes.Len
		}
		if first < 1 || first > last {
			return nil, r.Document.WrapWithBoard(i, i18n.Errorf("its steps go from 1 to %d", scenes.Len))
		}
		if count := len(figures) + last - first + 1; count > most.figures {
			return nil, model.WithHints(i18n.Errorf("%d steps is past this format's limit of %d", count, most.figures), model.FewerSteps)
		}
		scenes = scenes.With(func(_ int, scene *scene.Scene) { scene.Drawings = f.board.Drawings })
		if content == Steps || r.Scene != nil {
			f.shape = scenes.Scene(first - 1)
			f = f.resize(f.shape)
		}
		if f.board.IsRaw() && f.shape.Title == "" {
			return nil, r.Document.WrapWithBoard(i, newRawTestError())
		}
		if err := r.checkSide(f, i, most); err != nil {
			return nil, err
		}
		pieces += picture.MostPieces(f.board.Content, f.view.Shown()) * (last - first + 1)
		if pieces > most.pieces {
			return nil, model.WithHints(i18n.Errorf("that is more pieces than this format's limit of %d", most.pieces), r.less(content)...)
		}
		for f.step = first; f.step <= last; f.step++ {
			index := f.step - 1
			f.says, f.scene = scenes.GetMessage(index), func() scene.Scene { return scenes.Scene(index) }
			figures = append(figures, f)
		}
		if content != Steps && r.Scene == nil {
			if figures, err = r.appendLayerFigures(figures, most); err != nil {
				return nil, r.Document.WrapWithBoard(i, err)
			}
		}
		if err := task.ReportProgress(ctx, i+1, len(frames)); err != nil {
			return nil, err
		}
	}
	return figures, nil
}

// scenes leaves the solution with the figure, if it needs one.
func (r *Request) scenes(ctx context.Context, f *figure, content Content) (scene.Sequence, error) {
	if r.Scene != nil {
		return r.Scene.AsSequence(), nil
	}
	board, method := f.board, r.methodOf(f.board)
	if content == Unsolved {
		return scene.Scene{Content: board.Content, Message: movesToPlay(method, board)}.AsSequence(), nil
	}
	solution, err := method.Solve(ctx, board)
	if err == nil && method.IsProgram() && content == Solution {
		_, err = solution.Answer("") // the steps of a program that fails are worth having, but it has no solution
	}
	if err != nil {
		return scene.Sequence{}, err
	}
	f.solution = solution
	if content == Solution {
		return scene.NewSingleSequence(solution.Overview().Message+movesMade(method, solution), solution.Overview), nil
	}
	if board.Lesson.Pace == model.NoSteps {
		return scene.Scene{Content: board.Content}.AsSequence().Then(solution.Overview().AsSequence()), nil
	}
	steps, err := r.Document.Problem.Steps(ctx, method, board, solution)
	if err != nil {
		return steps, err
	}
	return board.Lesson.Trim(steps), nil
}

// movesMade lists a few moves under their solution, since arrows alone do not read well where they overlap.
func movesMade(method model.Walkthrough, solution model.Solution) string {
	const most = 10
	parts := solution.Parts()
	if !method.Captions || parts.Len > most {
		return ""
	}
	var lines strings.Builder
	for i := range parts.Len {
		lines.WriteString("\n" + parts.GetMessage(i))
	}
	return lines.String()
}

// movesToPlay lists the recorded moves under a puzzle that asks about them.
func movesToPlay(method model.Walkthrough, board *model.Board) string {
	const most = 40
	if !method.Replays {
		return ""
	}
	var moves []string
	recorded := board.Content.(cells.Recorder).Recorded()
	for _, move := range recorded[:min(len(recorded), most)] {
		moves = append(moves, move.String())
	}
	if len(recorded) > most {
		moves = append(moves, i18n.T("and %d more", len(recorded)-most))
	}
	return i18n.List(moves)
}

// cells returns the figure's width and height in cells.
func (f *figure) cells() picture.Point { return f.view.Extent(f.view.Shown()).Size() }

func (f *figure) side() float64 { return max(f.cells().X, f.cells().Y) }
