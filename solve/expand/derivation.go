package expand

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"boardlab/model"
)

// ForDocument returns the Expander for subtask that takes its guesses from the boards of document that were drawn.
func ForDocument(document *model.Document, subtask string) *Expander {
	isGenerated := func(b *model.Board) bool { return b.Recipe.Text != "" || b.Derivation != nil }
	ownBoards := slices.DeleteFunc(slices.Clone(document.Boards), isGenerated)
	if len(ownBoards) == 0 {
		ownBoards = document.Boards
	}
	return NewExpander(document.Problem, subtask, ownBoards)
}

// ComputeChecksum returns the model.Derivation.Checksum of an expansion of source.
func (e *Expander) ComputeChecksum(source *model.Board, expansion model.Expansion) string {
	if source.IsRaw() {
		return ""
	}
	input, _ := e.problem.Kind.FormatInput([]*model.Board{source.With(func(b *model.Board) { b.Content = b.Finished() })}) // a finished board can be written
	return model.NewStoredText(fmt.Append(input, e.GetMaxSize(source.Dimensions(), expansion.Size)), "").InputChecksum
}

// FindOutdated returns the derivations in document whose source, or whose constraints on the size, have changed since.
func FindOutdated(document *model.Document) map[*model.Derivation]bool {
	outdated, expanders := map[*model.Derivation]bool{}, map[string]*Expander{}
	for _, board := range document.Boards {
		if board.Derivation == nil {
			continue
		}
		index := document.FindSource(board.Derivation)
		if index < 0 {
			continue
		}
		if expanders[board.Subtask] == nil {
			expanders[board.Subtask] = ForDocument(document, board.Subtask)
		}
		if expanders[board.Subtask].ComputeChecksum(document.Boards[index], board.Derivation.Expansion) != board.Derivation.Checksum {
			outdated[board.Derivation] = true
		}
	}
	return outdated
}

// NameResult returns the name of the expansion of the board at sourceIndex.
func NameResult(document *model.Document, sourceIndex int, mode model.ExpansionMode) string {
	return fmt.Sprintf("%s (%v)", cmp.Or(document.Boards[sourceIndex].Name, strconv.Itoa(document.Number(sourceIndex))), mode)
}

// NewBoardID returns an ID that no board of document has or names as its source. It derives from checksum, so that
// boards which are pasted from another file are unlikely to have it.
func NewBoardID(document *model.Document, checksum string) string {
	for id, count := checksum, 2; ; id, count = checksum+"-"+strconv.Itoa(count), count+1 {
		if !slices.ContainsFunc(document.Boards, func(b *model.Board) bool { return b.ID == id || b.Derivation != nil && b.Derivation.SourceID == id }) {
			return id
		}
	}
}
