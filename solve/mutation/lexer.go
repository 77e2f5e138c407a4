package mutation

import (
	"github.com/alecthomas/chroma/v2"

	"boardlab/model/syntax"
)

type token struct {
	offset int // in bytes
	text   string
}

// tokenize returns the tokens of source, without whitespace, comments and directives other than #define.
func tokenize(language syntax.Language, source string) (tokens []token) {
	for _, t := range language.Tokenize(source) {
		if t.Type != chroma.TextWhitespace && !t.Type.InCategory(chroma.Comment) {
			tokens = append(tokens, token{offset: t.Offset, text: t.Text})
		}
	}
	return tokens
}
