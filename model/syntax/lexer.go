// Package syntax splits source code into tokens, to colour it or to mutate it.
package syntax

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// Language describes one language. Its lexer is built on first use: importing chroma's lexers package would register
// every language at the start of each command.
type Language struct {
	getLexer func() chroma.Lexer
	// HasTemplates reports whether angle brackets can enclose type arguments.
	HasTemplates bool
}

var (
	cRules = []chroma.Rule{
		{Pattern: `//.*|/\*[\s\S]*?\*/`, Type: chroma.Comment},
		{Pattern: `#[ \t]*(include|pragma|if|elif|endif).*`, Type: chroma.CommentPreproc},
		{Pattern: `(u8|[uUL])?R"([^\s()\\]*)\([\s\S]*?\)\2"`, Type: chroma.LiteralString},
		{Pattern: `long[ ]long\b`, Type: chroma.KeywordType},
	}
	javaRules = []chroma.Rule{
		{Pattern: `//.*|/\*[\s\S]*?\*/`, Type: chroma.Comment},
		{Pattern: `"""(\\[\s\S]|[^\\])*?"""`, Type: chroma.LiteralString},
	}
	goRules = []chroma.Rule{
		{Pattern: `//.*|/\*[\s\S]*?\*/`, Type: chroma.Comment},
		{Pattern: "`[^`]*`", Type: chroma.LiteralString},
		{Pattern: `<-`, Type: chroma.Operator},
	}
	pythonRules = []chroma.Rule{
		{Pattern: `#.*`, Type: chroma.Comment},
		{Pattern: `("""|''')(\\[\s\S]|[^\\])*?\1`, Type: chroma.LiteralString},
	}
	// commonRules apply after those of the language.
	commonRules = []chroma.Rule{
		{Pattern: `\s+`, Type: chroma.TextWhitespace},
		{Pattern: `"(\\[\s\S]|[^"\\\n])*"|'(\\.|[^'\\\n])*'`, Type: chroma.LiteralString},
		{Pattern: `\.?[0-9]([eE][-+][0-9]|'[0-9]|[\w.])*`, Type: chroma.LiteralNumber},
		{Pattern: `\w+`, Type: chroma.Name},
		{Pattern: `<<=?|>>=?|[-+<>=!]=|\+\+|--|->|&&|\|\||\S`, Type: chroma.Operator},
	}

	cppSyntax = Language{getLexer: loadLexerOnce(cRules), HasTemplates: true}
	syntaxes  = map[string]Language{
		".c":    {getLexer: cppSyntax.getLexer},
		".java": {getLexer: loadLexerOnce(javaRules), HasTemplates: true},
		".go":   {getLexer: loadLexerOnce(goRules)},
		".py":   {getLexer: loadLexerOnce(pythonRules)},
	}
)

func loadLexerOnce(rules []chroma.Rule) func() chroma.Lexer {
	return sync.OnceValue(func() chroma.Lexer {
		return chroma.MustNewLexer(&chroma.Config{}, func() chroma.Rules { return chroma.Rules{"root": slices.Concat(rules, commonRules)} })
	})
}

// GetLanguage returns the language for the extension of fileName. The default is C++.
func GetLanguage(fileName string) Language {
	if found, isKnown := syntaxes[strings.ToLower(filepath.Ext(fileName))]; isKnown {
		return found
	}
	return cppSyntax
}

// Token is a word, a literal, an operator, a comment, a directive other than #define, or a run of whitespace.
type Token struct {
	Offset int // in bytes
	Text   string
	Type   chroma.TokenType
}

// Tokenize returns tokens that cover all of source.
func (l Language) Tokenize(source string) (tokens []Token) {
	// Explicit options turn off chroma's conversion of CRLF, which would shift the offsets.
	iterator, err := l.getLexer().Tokenise(&chroma.TokeniseOptions{State: "root"}, source)
	if err != nil {
		panic(err) // only an invalid pattern in the rules above is an error
	}
	end := 0
	for lexeme := range iterator.Stdlib() {
		start := end
		for range lexeme.Value { // chroma replaces each invalid byte with U+FFFD, so only rune counts correspond
			_, size := utf8.DecodeRuneInString(source[end:])
			end += size
		}
		tokens = append(tokens, Token{start, source[start:end], lexeme.Type})
	}
	return tokens
}
