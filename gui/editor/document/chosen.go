package document

import (
	"slices"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/tomlfile"
)

// Chosen returns the places of the boards that are chosen, in order. Unless there are several, it is the one in view.
func (d *State) Chosen() []int {
	if len(d.chosen) == 0 {
		return []int{d.Index}
	}
	return d.chosen
}

// IsChosen reports whether a board is among them.
func (d *State) IsChosen(index int) bool {
	_, found := slices.BinarySearch(d.Chosen(), index)
	return found
}

// Choose shows a board, and chooses some that it is among.
func (d *State) Choose(shown int, boards []int) {
	d.Show(shown)
	d.run.Enqueue(func() {
		d.chosen = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(boards))), func(i int) bool { return i >= len(d.Current().Boards) })
		d.Choices++
		d.run.Changed()
	})
}

// Toggle adds a board to the chosen ones, or takes it out.
func (d *State) Toggle(index int) {
	if rest := slices.DeleteFunc(slices.Clone(d.Chosen()), func(i int) bool { return i == index }); len(rest) == len(d.Chosen()) {
		d.Choose(index, append(rest, index))
	} else if len(rest) > 0 {
		d.Choose(rest[len(rest)-1], rest)
	}
}

func (d *State) chooseRun(from, count int) {
	boards := make([]int, count)
	for i := range boards {
		boards[i] = from + i
	}
	d.Choose(from, boards)
}

// parted returns the boards that are chosen, and the others.
func (d *State) parted() (chosen, others []*model.Board) {
	for i, board := range d.Current().Boards {
		if d.IsChosen(i) {
			chosen = append(chosen, board)
		} else {
			others = append(others, board)
		}
	}
	return chosen, others
}

// DuplicateBoard adds a copy of each chosen board, after the last.
func (d *State) DuplicateBoard() {
	copies, _ := d.parted()
	for i, board := range copies {
		copies[i] = board.With(func(b *model.Board) {
			b.Recipe, b.ID = model.StoredText{}, ""
			if b.Name != "" {
				b.Name = i18n.T("%s (copy)", b.Name)
			}
			if !d.Kind().MultiTest {
				b.Test = ""
			}
		})
	}
	after := slices.Max(d.Chosen()) + 1
	d.ApplyDocument(d.keepTestConfigs(d.Current().Splice(after, after, copies...)), after)
	if d.ErrorMessage == "" {
		d.chooseRun(after, len(copies))
	}
}

// DeleteBoard removes the chosen boards. The last of a file's gives way to an empty one.
func (d *State) DeleteBoard() {
	_, others := d.parted()
	if others == nil {
		others = []*model.Board{d.emptyLike()}
	}
	d.ApplyDocument(d.keepTestConfigs(d.Current().WithBoards(others...)), min(d.Chosen()[0], len(others)-1))
}

// MoveBoard moves the chosen boards up or down the list by one.
func (d *State) MoveBoard(by int) {
	if by < 0 {
		d.MoveBoardsTo(d.Chosen()[0] - 1)
	} else {
		d.MoveBoardsTo(slices.Max(d.Chosen()) + 2)
	}
}

// MoveBoardsTo puts the chosen boards before the one at a place, or at the end.
func (d *State) MoveBoardsTo(index int) {
	if index < 0 || index > len(d.Current().Boards) {
		return
	}
	chosen, others := d.parted()
	above, _ := slices.BinarySearch(d.Chosen(), index)
	index -= above
	d.ApplyDocument(d.keepTestConfigs(d.Current().WithBoards(slices.Insert(others, index, chosen...)...)), index)
	d.chooseRun(index, len(chosen))
}

// SetSubtask puts the tests of the chosen boards in a subtask, or with no name in none.
func (d *State) SetSubtask(name string) {
	boards, chosen := slices.Clone(d.Current().Boards), d.Chosen()
	tests := map[string]bool{}
	for _, i := range chosen {
		tests[boards[i].Test] = d.Kind().MultiTest
	}
	for i, board := range boards {
		if d.IsChosen(i) || tests[board.Test] {
			boards[i] = renameSubtasksOf(board.With(func(b *model.Board) { b.Subtask = name }), func(other string) string { return other })
		}
	}
	d.ApplyDocument(d.Current().WithBoards(boards...), d.Index)
	d.Choose(d.Index, chosen)
}

// CopyBoards hands over the chosen boards as a puzzle file, which any window can paste. With cut, they then go.
func (d *State) CopyBoards(cut bool, take func(string)) {
	d.Finish()
	p := d.Current().SelectBoards(d.Chosen()...)
	d.run.Edit(len(p.Boards) > 100 || slices.ContainsFunc(p.Boards, (*model.Board).Heavy), func() func() {
		text, err := tomlfile.Encode(p.With(func(p *model.Document) { p.Comments = "" }))
		return func() {
			if err != nil {
				d.Refuse(err)
				return
			}
			take(string(text))
			if cut {
				d.DeleteBoard()
			}
		}
	})
}

// Replace puts new boards in the place of the first of some old ones, all of which go.
func (d *State) Replace(old func(*model.Board) bool, boards []*model.Board) {
	d.withSubtasksAssigned(boards, func(assigned []*model.Board) { d.replaceBoards(old, assigned) })
}

func (d *State) replaceBoards(old func(*model.Board) bool, boards []*model.Board) {
	at := slices.IndexFunc(d.Current().Boards, old)
	kept := slices.DeleteFunc(slices.Clone(d.Current().Boards), old)
	if at < 0 {
		at = len(kept)
	}
	d.ApplyDocument(d.keepTestConfigs(d.Current().WithBoards(slices.Insert(kept, at, boards...)...)), at)
	d.announceSubtasks(boards)
	if d.ErrorMessage == "" {
		d.chooseRun(at, len(boards))
	}
}
