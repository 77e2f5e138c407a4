package constraint

import (
	"math/big"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"boardlab/model/i18n"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	// decimalToken is a number with a fraction.
	decimalToken
	nameToken
	stringToken
	operatorToken
)

type token struct {
	kind tokenKind
	// text is a name in lower case, the content of a string, or the canonical spelling of an operator.
	text   string
	number int
	// column counts characters from 1.
	column int
}

// ColumnError is an error at a column of an expression. Column counts characters from 1.
type ColumnError struct {
	Column int
	Err    error
}

func (e *ColumnError) Error() string { return i18n.T("column %d: %v", e.Column, e.Err) }

func (e *ColumnError) Unwrap() error { return e.Err }

// operatorAliases maps the spellings that statements and other languages use to the canonical ones.
var operatorAliases = map[string]string{
	"=": "==", "**": "^", "{": "(", "}": ")", "and": "&&", "or": "||", "not": "!",
	"≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "≠": "!=", "×": "*", "·": "*", "⋅": "*", "−": "-",
	`\le`: "<=", `\leq`: "<=", `\ge`: ">=", `\geq`: ">=", `\ne`: "!=", `\neq`: "!=", `\times`: "*", `\cdot`: "*",
}

// getTokenPattern matches a number, a name or an operator, as its first, second or third group.
var getTokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(\d+(?:_\d+)*(?:\.\d+)?(?:e[+-]?\d+)?)|([a-z_]\w*(?:\.\w+)?)|(<=|>=|==|!=|&&|\|\||\*\*|[-+*/%^<>!(),]))`)
})

// splitTokens returns the tokens of line up to a comment, followed by an endToken.
func splitTokens(line string) (tokens []token, err error) {
	original := []rune(line)
	folded := make([]rune, len(original))
	for i, character := range original {
		folded[i] = unicode.ToLower(character)
		if narrow := width.LookupRune(folded[i]).Narrow(); narrow != 0 {
			folded[i] = narrow
		}
	}
	index := 0
	for index < len(folded) && folded[index] != '#' {
		if unicode.IsSpace(folded[index]) {
			index++
			continue
		}
		var next token
		var length int
		if strings.ContainsRune(`"'“`, folded[index]) {
			next, length, err = readString(original[index:])
		} else {
			next, length, err = readToken(string(folded[index:]))
		}
		if err != nil {
			return nil, &ColumnError{index + 1, err}
		}
		next.column = index + 1
		tokens, index = append(tokens, next), index+length
	}
	return append(tokens, token{column: index + 1}), nil
}

// readString reads the quoted string at the start of text. A backslash escapes the closing quote or a backslash.
func readString(text []rune) (result token, length int, err error) {
	closing := text[0]
	if closing == '“' {
		closing = '”'
	}
	var content []rune
	for i := 1; i < len(text); i++ {
		if text[i] == closing {
			return token{kind: stringToken, text: string(content)}, i + 1, nil
		}
		if text[i] == '\\' && i+1 < len(text) && (text[i+1] == closing || text[i+1] == '\\') {
			i++
		}
		content = append(content, text[i])
	}
	return token{}, 0, i18n.Errorf("the string has no closing quote")
}

// readToken reads the number, name or operator at the start of text. length counts characters.
func readToken(text string) (result token, length int, err error) {
	groups := getTokenPattern().FindStringSubmatch(text)
	_, byteCount := utf8.DecodeRuneInString(text)
	spelling := text[:byteCount]
	if groups != nil {
		spelling = groups[0]
	} else if spelling == `\` {
		spelling = strings.TrimSuffix(text, strings.TrimLeft(text[1:], "abcdefghijklmnopqrstuvwxyz"))
	}
	length = utf8.RuneCountInString(spelling)
	switch canonical, isAlias := operatorAliases[spelling]; {
	case isAlias:
		return token{kind: operatorToken, text: canonical}, length, nil
	case groups == nil:
		return token{}, 0, i18n.Errorf("unexpected %q", spelling)
	case groups[1] != "":
		result, err = parseNumber(spelling)
		return result, length, err
	case groups[2] != "":
		return token{kind: nameToken, text: spelling}, length, nil
	}
	return token{kind: operatorToken, text: spelling}, length, nil
}

// parseNumber converts a literal such as 1000, 1_000 or 2.5e5 exactly.
func parseNumber(literal string) (token, error) {
	const maxExponentLength = 3 // a longer one would take long to expand
	if _, exponent, _ := strings.Cut(literal, "e"); len(exponent) > maxExponentLength {
		return token{}, i18n.Errorf("%s does not fit in 64 bits", literal)
	}
	value, _ := new(big.Rat).SetString(strings.ReplaceAll(literal, "_", "")) // the pattern has matched
	if !value.IsInt() {
		return token{kind: decimalToken, text: literal}, nil
	}
	if !value.Num().IsInt64() {
		return token{}, i18n.Errorf("%s does not fit in 64 bits", literal)
	}
	return token{kind: numberToken, text: literal, number: int(value.Num().Int64())}, nil
}
