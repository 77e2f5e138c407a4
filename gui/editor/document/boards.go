package document

import (
	"cmp"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
	"boardlab/model/testdir"
	"boardlab/model/text"
)

// Receive adds boards that were made elsewhere. They go at the end, so that no test changes its number, or else take
// the place of the board in view if it is new and nothing is on it yet.
func (d *State) Receive(boards []*model.Board) {
	if len(boards) > 0 {
		d.withSubtasksAssigned(boards, d.appendBoards)
	}
}

func (d *State) appendBoards(boards []*model.Board) {
	from, to := len(d.Current().Boards), len(d.Current().Boards)
	if b := d.Board(); (d.Untitled || b == d.justAdded) && b.Name+b.Notes+b.Draft == "" && !b.IsTaught() && d.isEmpty() {
		from, to = d.Index, d.Index+1
	}
	boards = slices.Clone(boards)
	names, renamed := testdir.UniqueNames{}, map[string]string{"": ""}
	others := slices.Concat(d.Current().Boards[:from], d.Current().Boards[to:])
	// A board without a test name joins the test of the board at unnamed, if there is one.
	unnamed := slices.IndexFunc(others, func(b *model.Board) bool { return d.Kind().MultiTest && b.Test == "" && !b.IsRaw() })
	for _, board := range others {
		names[strings.ToLower(board.Test)] = 1
	}
	p := d.Current().WithConfig(func(config *model.ProblemConfig) {
		for i, board := range boards {
			if _, known := renamed[board.Test]; !known { // or it would join a test that is here
				renamed[board.Test] = names.Take(board.Test)
			}
			boards[i] = renameSubtasksOf(board, config.AddSubtask).With(func(b *model.Board) {
				b.Test = renamed[b.Test]
				if b.Test == "" && unnamed >= 0 && !b.IsRaw() {
					b.Subtask = others[unnamed].Subtask
				}
			})
		}
	})
	d.ApplyDocument(d.keepTestConfigs(p.Splice(from, to, boards...)), from)
	d.announceSubtasks(boards)
	if from < to && d.ErrorMessage == "" {
		d.announce(ChangeEvent{OtherBoard: true, Edited: true})
	}
}

// AddBoard adds an empty board the size of the one in view. Where an input holds several boards, it joins that one's test.
// Otherwise it goes to the first subtask whose constraints it meets or, if there is none, to that of the board in view.
func (d *State) AddBoard() {
	insert := func(boards []*model.Board) {
		d.justAdded = boards[0]
		d.justAdded.Subtask = cmp.Or(d.justAdded.Subtask, d.Board().Subtask)
		d.ApplyDocument(d.Current().Splice(d.Index+1, d.Index+1, d.justAdded), d.Index+1)
	}
	board := d.emptyLike()
	if d.Kind().MultiTest {
		board.Test = d.Board().Test
		insert([]*model.Board{board})
		return
	}
	d.withSubtasksAssigned([]*model.Board{board}, func(assigned []*model.Board) {
		insert(assigned)
		d.announceSubtasks(assigned)
	})
}

func (d *State) emptyLike() *model.Board {
	if d.Board().IsRaw() {
		return d.Kind().NewBlankBoard()
	}
	board, shapes := &model.Board{Values: d.Board().Values, Content: d.Kind().New(d.Board().Dimensions())}, d.GetShapes()
	for _, layer := range shapes.Layers {
		if layer.Param != nil {
			board = board.WithLayer(layer, layer.Content.Clear(layer.Content.Area()))
		}
	}
	for _, list := range shapes.Lists {
		if !shapes.HasGrid() && !list.HasFixedLength {
			board = list.Rearrange(board, nil)
		}
	}
	return board
}

// isEmpty reports whether nothing is on the board in view. Without a grid, its size and values can be a whole test, so it
// must also be as it was added.
func (d *State) isEmpty() bool {
	if d.IsGridless() {
		return d.Board() == d.justAdded
	}
	isUsed := func(layer model.Layer) bool { return !layer.Content.Used().None() }
	return !d.Board().IsRaw() && d.Board().Used().None() && !slices.ContainsFunc(d.GetShapes().Layers, isUsed)
}

// Swapped returns a list with two items exchanged, if it has both.
func Swapped[T any](items []T, i, j int) ([]T, bool) {
	if min(i, j) < 0 || max(i, j) >= len(items) {
		return items, false
	}
	items = slices.Clone(items)
	items[i], items[j] = items[j], items[i]
	return items, true
}

func (d *State) typeInBoard(field string, change func(*model.Board)) {
	d.typing(field)
	d.set(d.withBoard(d.Board().With(change)), d.Index)
}

// TypeName sets the name of the board in view.
func (d *State) TypeName(name string) {
	d.typeInBoard("name", func(b *model.Board) { b.Name = name })
}

// TypeNotes sets the notes of the board in view.
func (d *State) TypeNotes(notes string) {
	d.typeInBoard("notes", func(b *model.Board) { b.Notes = notes })
}

// TypeTitle sets the puzzle's title.
func (d *State) TypeTitle(title string) {
	d.typing("title")
	d.set(d.Current().With(func(p *model.Document) { p.Title = title }), d.Index)
}

// SetValue changes one of the values of the board in view.
func (d *State) SetValue(param *model.Param, value int) error {
	err := param.Check(value)
	if err == nil {
		d.Apply(d.Board().WithValue(param, value))
	}
	return err
}

// SetText is SetValue for a value that is text.
func (d *State) SetText(param *model.Param, typed string) error {
	board, err := d.WithText(param, typed)
	if err == nil {
		d.Apply(board)
	}
	return err
}

// WithText returns the board in view with typed as the value of param, and all that follows from that value conformed to it.
func (d *State) WithText(param *model.Param, typed string) (*model.Board, error) {
	text, err := param.Parse(typed)
	if err != nil {
		return nil, err
	}
	board := d.Board().WithText(param, text)
	conformed := d.Kind().Conform(board)
	if !conformed.Values.Get(param).Equal(board.Values.Get(param)) {
		return nil, i18n.Errorf("the length of %s follows from another part of the input; change that first", param.Key)
	}
	return conformed, nil
}

// SetNamedPoint moves one of the positions of the board in view to a cell, written like 2,3 as the rulers number it.
func (d *State) SetNamedPoint(index int, typed string) error {
	cell, err := text.ReadCell(typed, d.Board().Dimensions(), d.GetShapes().RulerOffset)
	if err == nil {
		d.Apply(d.Board().WithContent(d.Board().Content.(cells.NamedPointHolder).MoveNamedPoint(index, cell)))
	}
	return err
}

// SetTest names the test of the board in view. A board that joins a test joins its subtask too.
func (d *State) SetTest(name string) error {
	subtask := d.Board().Subtask
	for i, other := range d.Current().Boards {
		if other.Test != name || i == d.Index {
			continue
		}
		if d.Kind().MultiTest {
			subtask = other.Subtask
		} else if name != "" {
			return i18n.Errorf("board %d has that test name already", i+1)
		}
	}
	d.ApplyDocument(d.keepTestConfigs(d.withBoard(d.Board().With(func(b *model.Board) { b.Test, b.Subtask = name, subtask }))), d.Index)
	return nil
}
