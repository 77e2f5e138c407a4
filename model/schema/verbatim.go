package schema

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"boardlab/model"
)

// whitespaceRole says which whitespace of a line the verbatim input must keep.
type whitespaceRole uint8

const (
	trailingSpacesAreNotData whitespaceRole = iota
	// trailingSpacesMayBeData is for a line that ends in a word, and a row whose cells can be spaces.
	trailingSpacesMayBeData
	// allWhitespaceIsData is for a line that ends in a text field.
	allWhitespaceIsData
)

// buildVerbatim returns the input that r has read as boards, without the whitespace that cannot be data: CR, a missing
// final newline, trailing whitespace after numbers or after a row whose cells cannot be spaces, and Unicode spaces
// between fields, which become ASCII ones.
func (r *reader) buildVerbatim(boards []*model.Board) []byte {
	var verbatim []byte
	for index, text := range splitRawLines(r.input) {
		role, mayBeRow := r.whitespaceRoles[index+1], r.Cells.SpaceIsCell && strings.TrimSpace(text) == ""
		if role != allWhitespaceIsData {
			text = replaceUnicodeSpaces(text)
		}
		if role == trailingSpacesAreNotData && !mayBeRow {
			text = strings.TrimRight(text, " \t")
		}
		verbatim = append(append(verbatim, text...), '\n')
	}
	if r.mayEndInEmptyLine(boards[len(boards)-1]) {
		return verbatim
	}
	return append(bytes.TrimRight(verbatim, "\n"), '\n')
}

func replaceUnicodeSpaces(text string) string {
	isUnicodeSpace := func(r rune) bool { return r != ' ' && r != '\t' && unicode.IsSpace(r) }
	if !strings.ContainsFunc(text, isUnicodeSpace) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if isUnicodeSpace(r) {
			return ' '
		}
		return r
	}, text)
}

// mayEndInEmptyLine reports whether an empty line after lastBoard may be data: an empty text, an empty list, or a
// sequence whose length is a value of 0.
func (l *Layout) mayEndInEmptyLine(lastBoard *model.Board) bool {
	mayBeEmpty := func(e Element) bool { return e.endsInString() || e.IsList() && l.GetRecords(lastBoard, e).Len() == 0 }
	if slices.ContainsFunc(l.Elements, mayBeEmpty) || l.Elements[len(l.Elements)-1].Kind == BlankElement || l.Elements[len(l.Elements)-1].BlankAfter {
		return true
	}
	return slices.ContainsFunc(model.FilterIntegerParams(l.Params), func(param *model.Param) bool { return lastBoard.Values.Of(param) == 0 })
}
