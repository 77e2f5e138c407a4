package model

import (
	"slices"
	"strings"

	"boardlab/model/i18n"
)

// Statement is what the author has written of the problem, in Markdown.
type Statement struct {
	Text string
	// Language, if it is not set, is detected from the text and the title.
	Language i18n.Language
	// Images are the author's own, which the text refers to by name. A package's images are among the Origin's files.
	Images []Attachment
}

// Equal reports whether two statements are the same.
func (s Statement) Equal(other Statement) bool {
	return s.Text == other.Text && s.Language == other.Language && slices.Equal(s.Images, other.Images)
}

// Quantity is how a statement names the value that a Constraint bounds.
type Quantity struct {
	// Symbol is TeX, and is empty unless the kind's text introduces one.
	Symbol string
	// Meaning is a noun phrase in lower case, such as "the number of rows".
	Meaning i18n.Phrase
	// Sentences holds a whole sentence for some exact values, such as "There are no empty cells." for 0.
	Sentences map[int]i18n.Phrase
}

// NewSideQuantities returns the quantities of the constraints that Sides returns.
func NewSideQuantities(rowsSymbol, columnsSymbol string) map[string]Quantity {
	return map[string]Quantity{
		RowsKey: {Symbol: rowsSymbol, Meaning: i18n.N("the number of rows")},
		ColsKey: {Symbol: columnsSymbol, Meaning: i18n.N("the number of columns")},
	}
}

// FormatSymbol returns the name of an input field as TeX.
func FormatSymbol(name string) string {
	if len(name) == 1 {
		return name
	}
	return `\mathit{` + strings.ReplaceAll(name, "_", `\_`) + "}"
}

// FormatCodeSpan returns the symbol of a cell as a Markdown code span.
func FormatCodeSpan(token string) string {
	fence := "`"
	for strings.Contains(token, fence) {
		fence += "`"
	}
	if fence != "`" {
		token = " " + token + " "
	}
	return fence + token + fence
}
