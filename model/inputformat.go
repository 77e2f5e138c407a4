package model

import (
	"boardlab/model/cells"
	"boardlab/model/i18n"
)

// InputFormat is the grammar of a problem's input, which package schema parses.
type InputFormat struct {
	// Input names the parts of an input, a line to a line.
	Input string
	// Tokens says that cells have blanks between them, and are not single characters.
	Tokens bool
	// Pieces starts with the background. Looks has a line for each piece that is not drawn in the usual way.
	Pieces, Looks string
	// Heat is the numbers at the two ends of a heat map.
	Heat Range
}

// FormatEditor is implemented by a kind whose input format the user chooses. Each input format makes a kind of its own.
type FormatEditor interface {
	// NewKind returns the kind that has format.
	NewKind(format InputFormat) (*Kind, error)
	// InferFormat finds a kind that parses inputs. It stays as near as it can to previous, unless that is nil.
	InferFormat(inputs [][]byte, previous *InputFormat) (InferenceResult, error)
	// ListTokenSpans returns, in input order, the parts of input that are read before it ends or fails to fit.
	ListTokenSpans(input []byte) []TokenSpan
	// Restyle returns the input format with another style for a symbol.
	Restyle(symbol int, glyph cells.Glyph, colour int) InputFormat
}

// HasEditableFormat reports whether the user chooses the input format, and a file therefore stores it.
func (k *Kind) HasEditableFormat() bool { return k.FormatEditor != nil }

// WithInputFormat returns the kind that has format. It is an error if the input format is fixed.
func (k *Kind) WithInputFormat(format InputFormat) (*Kind, error) {
	if !k.HasEditableFormat() {
		return nil, k.newFixedFormatError()
	}
	return k.FormatEditor.NewKind(format)
}

// InferFormat is FormatEditor.InferFormat. It is an error if the input format is fixed.
func (k *Kind) InferFormat(inputs [][]byte, previous *InputFormat) (InferenceResult, error) {
	if !k.HasEditableFormat() {
		return InferenceResult{}, k.newFixedFormatError()
	}
	return k.FormatEditor.InferFormat(inputs, previous)
}

func (k *Kind) newFixedFormatError() error {
	return i18n.Errorf("%s has a fixed input format", k.GetDisplayName())
}

// IsCompatible reports whether the boards of one kind mean the same in another.
func (k *Kind) IsCompatible(other *Kind) bool {
	return k.Name == other.Name && k.InputFormat == other.InputFormat
}

// InferenceResult is what inference makes of some inputs.
type InferenceResult struct {
	Kind *Kind
	// Guesses says, a sentence each, what the inputs left open.
	Guesses []string
	// Sized says that the inputs give their board's size and something that fits it, and so are surely boards.
	Sized bool
	// IsTentative says that the inputs may as well be of a problem without a board.
	IsTentative bool
	// Alternatives are the competing readings of the same inputs, the likeliest first. They have none of their own.
	Alternatives []InferenceResult
}

// TokenSpan is a part of an input that one field or grid took.
type TokenSpan struct {
	// Line counts from 1. Start and End are byte offsets in that line.
	Line, Start, End int
	// Name is that of the field or the grid in the input format.
	Name string
}

// InputFormatError is a fault in one key of an input format.
type InputFormatError struct {
	Key string
	Err error
}

func (e *InputFormatError) Error() string { return e.Err.Error() }

func (e *InputFormatError) Unwrap() error { return e.Err }

// FormatMismatchError is a fault in one of the inputs, which the input format that the others suggest does not read.
type FormatMismatchError struct {
	Input int
	Err   error
}

func (m *FormatMismatchError) Error() string { return m.Err.Error() }

func (m *FormatMismatchError) Unwrap() error { return m.Err }
