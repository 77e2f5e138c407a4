package syntax

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// Class is the colour of a token.
type Class uint8

// The classes.
const (
	Plain Class = iota
	Keyword
	Type
	Number
	String
	Comment
	Directive
)

// Span is a part of a line in one colour.
type Span struct {
	Text  string
	Class Class
}

var reservedWords = map[string]map[Class][]string{
	"cpp": {
		Keyword: strings.Fields(`and break case catch class const constexpr continue default delete do else enum extern for friend goto if inline namespace
			new not operator or private protected public register return sizeof static struct switch template this throw try
			typedef typename union using while`),
		Type: append(strings.Fields(`array auto bitset bool char deque double float int int32_t int64_t long map pair priority_queue queue set short signed
			size_t stack string tuple uint32_t uint64_t unordered_map unordered_set unsigned vector void`), "long long"),
		Number: {"true", "false", "nullptr", "NULL"},
	},
	"python": {
		Keyword: strings.Fields(`and as assert async await break class continue def del elif else except finally for from global if import in is lambda
			nonlocal not or pass raise return try while with yield`),
		Type:   strings.Fields(`abs bool deque dict enumerate float input int len list map max min print range set sorted str sum tuple zip`),
		Number: {"True", "False", "None"},
	},
}

// Highlight splits each of lines into spans. language is "cpp" or "python".
func Highlight(lines []string, language string) [][]Span {
	rules := cppSyntax
	if language == "python" {
		rules = syntaxes[".py"]
	}
	highlighted, previous := make([][]Span, 1, len(lines)+1), ""
	for _, token := range rules.Tokenize(strings.Join(lines, "\n")) {
		class := classify(token, reservedWords[language])
		if token.Text == "#" || previous == "#" && token.Type == chroma.Name { // the lexer leaves #define to be mutated
			class = Directive
		}
		previous = token.Text
		for i, text := range strings.Split(token.Text, "\n") {
			if i > 0 {
				highlighted = append(highlighted, nil)
			}
			line := &highlighted[len(highlighted)-1]
			if last := len(*line) - 1; last >= 0 && ((*line)[last].Class == class || token.Type == chroma.TextWhitespace) {
				(*line)[last].Text += text
			} else if text != "" {
				*line = append(*line, Span{text, class})
			}
		}
	}
	return highlighted[:len(lines)]
}

func classify(token Token, words map[Class][]string) Class {
	switch token.Type {
	case chroma.Comment:
		return Comment
	case chroma.CommentPreproc:
		return Directive
	case chroma.LiteralString:
		return String
	case chroma.LiteralNumber:
		return Number
	}
	for class, list := range words {
		if slices.Contains(list, token.Text) {
			return class
		}
	}
	return Plain
}
