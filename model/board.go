// Package model holds the data of a puzzle file: the Document, its Problem, and its test cases and boards.
//
// Boards and documents never change once made: an edit returns a new one. That is what lets solving, saving and
// exporting run beside the editor without a lock.
package model

import (
	"fmt"
	"hash/crc32"

	"boardlab/model/cells"
	"boardlab/model/scene"
)

// Board is one position.
type Board struct {
	Header
	// Values are the numbers that the kind declares for each board, such as k.
	Values Values
	cells.Content
	Drawings scene.Drawings
}

// Header is what is said about a board. Only RawInput changes a result.
type Header struct {
	Name, Notes string
	Comments    string
	// Test names the input that the board is, or is part of, and Subtask its subtask.
	Test, Subtask string
	// TestConfig is nil unless the board is the first of a test that has one.
	TestConfig *TestConfig
	// Draft is input text that is being typed for the board, and does not parse yet.
	Draft string
	// RawInput is set for a raw test, and is its whole input.
	RawInput       *string
	Lesson         Lesson
	ExpectedOutput StoredText
	// Recipe is that of the batch that it was generated in. It holds in the same way, for the board alone.
	Recipe StoredText
	// ID is set if another board is expanded from this one, and Derivation if this one is expanded from another.
	ID         string
	Derivation *Derivation
	Line       int // where the board began in its file, for messages
}

// StoredText is an answer that came with a test, and is kept on its first board. It holds for as long as the input is the
// one whose checksum is For.
type StoredText struct{ Text, InputChecksum string }

// NewStoredText ties an answer to an input.
func NewStoredText(input []byte, answer string) StoredText {
	return StoredText{answer, fmt.Sprintf("%08x", crc32.ChecksumIEEE(input))}
}

// GetStoredAnswer returns the answer that came with a test, unless that has been edited.
func (k *Kind) GetStoredAnswer(test []*Board) (answer string, holds bool) {
	given := test[0].ExpectedOutput
	if given.InputChecksum == "" {
		return "", false
	}
	input, err := k.FormatInput(test)
	return given.Text, err == nil && NewStoredText(input, given.Text) == given
}

// GetRecipe returns the recipe that made a board, unless it has been edited since.
func (k *Kind) GetRecipe(b *Board) (recipe string, holds bool) {
	return k.GetStoredAnswer([]*Board{b.With(func(b *Board) { b.ExpectedOutput = b.Recipe })})
}

// Identity is equal for boards that share their content and values, whatever their headers. It costs nothing to
// make, and so can key what is worked out from a board.
type Identity struct {
	content  cells.Content
	values   *Value
	rawInput *string
}

// Identity returns the board's Identity.
func (b *Board) Identity() Identity {
	if len(b.Values) == 0 {
		return Identity{content: b.Content, rawInput: b.RawInput}
	}
	return Identity{b.Content, &b.Values[0], b.RawInput}
}

// SameAs reports whether two boards are the same position.
func (b *Board) SameAs(other *Board) bool {
	if b.IsRaw() || other.IsRaw() {
		return b.IsRaw() && other.IsRaw() && *b.RawInput == *other.RawInput
	}
	return b.Values.Equal(other.Values) && (b.Content == other.Content || b.Equal(other.Content))
}

// With returns a copy of the board, changed by change.
func (b *Board) With(change func(*Board)) *Board {
	next := *b
	change(&next)
	return &next
}

// WithContent returns the board with other content.
func (b *Board) WithContent(content cells.Content) *Board {
	return &Board{b.Header, b.Values, content, b.Drawings}
}

// WithValue returns the board with one of its values changed.
func (b *Board) WithValue(param *Param, value int) *Board {
	return &Board{b.Header, b.Values.With(param, value), b.Content, b.Drawings}
}

// WithText is WithValue for a value that is text.
func (b *Board) WithText(param *Param, text string) *Board {
	return &Board{b.Header, b.Values.WithText(param, text), b.Content, b.Drawings}
}

// WithRecords is WithValue for a value that is a list.
func (b *Board) WithRecords(param *Param, records *Records) *Board {
	return &Board{b.Header, b.Values.WithRecords(param, records), b.Content, b.Drawings}
}
