package model

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Walkthrough is what is stepped: an algorithm by itself, raced against a rival, or beside a mistake.
type Walkthrough struct {
	*Algorithm
	// Beside is the name of the rival or the mistake, if there is one.
	Beside string
}

// Companion is something that an algorithm can be stepped beside.
type Companion struct {
	Name  string
	Title i18n.Phrase
}

// Companions lists an algorithm's rival, and the mistakes that are made in it.
func (p *Problem) Companions(a *Algorithm) (companions []Companion) {
	if rival, _ := p.Algorithm(a.Baseline); a.Baseline != "" {
		companions = append(companions, Companion{rival.Name, rival.Title})
	}
	for _, mistake := range p.RuleSet.WrongSolutions {
		if mistake.In == a.Name {
			companions = append(companions, Companion{mistake.Name, mistake.Title})
		}
	}
	return companions
}

// Method finds a method by its names. With no algorithm, it is the first that goes with what is beside it.
func (p *Problem) Method(algorithm, beside string) (Walkthrough, error) {
	chosen, err := p.Algorithm(algorithm)
	if err != nil || beside == "" {
		return Walkthrough{Algorithm: chosen}, err
	}
	var names []string
	for _, a := range p.RuleSet.ListAlgorithms() {
		for _, companion := range p.Companions(a) {
			if algorithm != "" && a != chosen {
				break
			} else if strings.EqualFold(companion.Name, beside) {
				return Walkthrough{a, companion.Name}, nil
			}
			names = append(names, companion.Name)
		}
	}
	return Walkthrough{Algorithm: chosen}, i18n.Errorf("%q cannot be compared with %s; choose from %s", beside, chosen.Name, cmp.Or(i18n.List(names), i18n.T("none")))
}

// Contrast is the right method and a mistake, on one board.
type Contrast struct {
	Right, Wrong scene.Sequence
	// Part is the first step at which they differ, or is past the end of both.
	Part int
}

// FirstDifference returns where two lists part.
func FirstDifference[T comparable](a, b []T) int {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return i
}

// Steps returns a method's steps, given its algorithm's solution of a board.
func (p *Problem) Steps(ctx context.Context, m Walkthrough, b *Board, solution Solution) (scene.Sequence, error) {
	if i := slices.IndexFunc(p.RuleSet.WrongSolutions, func(mistake *WrongSolution) bool { return mistake.Name == m.Beside }); i >= 0 {
		return p.contrast(ctx, m.Algorithm, p.RuleSet.WrongSolutions[i], b)
	}
	if recorded, isRecorded := solution.(RecordedSolution); isRecorded {
		return recorded.RecordSteps(ctx, b.Lesson.TraceConfig)
	}
	steps, err := solution.Steps()
	if err != nil || m.Beside == "" {
		return steps, err
	}
	rival, _ := p.Algorithm(m.Beside)
	return p.race(ctx, [2]*Algorithm{m.Algorithm, rival}, steps, b)
}

// Explain solves a board and returns a method's steps.
func (p *Problem) Explain(ctx context.Context, m Walkthrough, b *Board) (scene.Sequence, error) {
	solution, err := m.Solve(ctx, b)
	if err != nil {
		return scene.Sequence{}, err
	}
	return p.Steps(ctx, m, b, solution)
}

// combineSideBySide steps two sequences together. The shorter waits at its end.
func combineSideBySide(steps [2]scene.Sequence, names [2]i18n.Phrase, roles [2]scene.ColorRole, message func(int) string) scene.Sequence {
	both := scene.NewSequence(max(steps[0].Len, steps[1].Len), message, func(i int) scene.Scene {
		sides := make([]scene.Side, 2)
		for s := range sides {
			sides[s] = scene.Side{Name: names[s].String(), Role: roles[s], Scene: steps[s].Scene(min(i, steps[s].Len-1))}
			if i >= steps[s].Len {
				sides[s].Motions = nil
			}
		}
		return scene.Scene{Content: sides[0].Content, Marks: sides[0].Marks, Sides: sides}
	})
	both.Sides = steps[:]
	return both
}

func (p *Problem) contrast(ctx context.Context, a *Algorithm, mistake *WrongSolution, b *Board) (scene.Sequence, error) {
	c, err := mistake.Steps(b)
	if err != nil {
		return scene.Sequence{}, err
	}
	output, _ := mistake.Run([]*Board{b})
	ending := i18n.T("On this board both give the same answer, so it does not catch the mistake.")
	if verdict, err := p.NewTest(b).WithOutput("").Verify(ctx, output); err != nil {
		ending = i18n.T("This board has no right answer.")
	} else if !verdict.IsAccepted {
		ending = i18n.T("So this board catches the mistake: %s.", verdict.Message)
	}
	last := max(c.Right.Len, c.Wrong.Len) - 1
	s := combineSideBySide([2]scene.Sequence{c.Right, c.Wrong}, [2]i18n.Phrase{a.Title, mistake.Title}, [2]scene.ColorRole{scene.Good, scene.Bad}, func(i int) string {
		switch {
		case i == last && i == c.Part:
			return i18n.T("Here they part. %v", mistake.Description) + " " + ending
		case i == last:
			return ending
		case i < c.Part:
			return i18n.T("So far the two do the same.")
		case i == c.Part:
			return i18n.T("Here they part. %v", mistake.Description)
		}
		return i18n.T("They have parted. %v", mistake.Description)
	})
	s.StartsGroup = func(i int) bool { return i == c.Part }
	return s, nil
}

var racingTones = [2]scene.ColorRole{scene.Focus, scene.Plain}

func (p *Problem) race(ctx context.Context, racers [2]*Algorithm, first scene.Sequence, b *Board) (scene.Sequence, error) {
	second, err := racers[1].Explain(ctx, b)
	if err != nil {
		return scene.Sequence{}, err
	}
	chart, err := p.growth(ctx, racers)
	if err != nil {
		return scene.Sequence{}, err
	}
	ending := i18n.T("The same answer. Cells looked at: %d by %v, and %d by %v.", countVisits(first), racers[0].Title, countVisits(second), racers[1].Title)
	s := combineSideBySide([2]scene.Sequence{first, second}, [2]i18n.Phrase{racers[0].Title, racers[1].Title}, racingTones, func(i int) string {
		if i == max(first.Len, second.Len)-1 {
			return ending
		}
		return i18n.T("Two methods on one board. Watch how many cells each looks at.")
	})
	// The two take different steps, so a race is stepped over in laps.
	const laps = 6
	s.StartsGroup = func(i int) bool { return i%(s.Len/laps+1) == 0 }
	return s.With(func(_ int, shown *scene.Scene) {
		shown.Chart = chart
		for i, side := range shown.Sides {
			work := scene.NewVisitCounter(side.VisitCount)
			work.Role = side.Role
			shown.Sides[i].Panels = scene.Panels{Counters: []scene.Counter{work}}
		}
	}), nil
}

func countVisits(s scene.Sequence) int { return s.Scene(s.Len - 1).VisitCount }

// growth runs two algorithms on ever larger hard boards.
func (p *Problem) growth(ctx context.Context, racers [2]*Algorithm) (*scene.Chart, error) {
	chart := &scene.Chart{Title: i18n.T("Cells looked at on hard boards"), Across: i18n.T("side of the board"), X: []int{10, 20, 30, 40, 50, 60}}
	for i, a := range racers {
		curve := scene.Curve{Name: a.Title.String(), Role: racingTones[i]}
		for _, side := range chart.X {
			steps, err := a.Explain(ctx, p.RuleSet.HardBoard(side))
			if err != nil {
				return nil, err
			}
			curve.Y = append(curve.Y, countVisits(steps))
		}
		chart.Curves = append(chart.Curves, curve)
	}
	return chart, nil
}
