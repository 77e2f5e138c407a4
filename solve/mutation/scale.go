package mutation

import (
	"regexp"
	"slices"
	"strings"
)

// smallInfinity is larger than any distance on a small board, and smaller than some on a large one.
const smallInfinity = "9999"

var (
	narrowerTypes = map[string]string{"int64_t": "int", "long": "int", "int64": "int32", "double": "float"}
	infinity      = regexp.MustCompile(`^(?i:[1-9]e(9|1\d)|0x(3f|7f){4,}l*|0x7f{7,}l*|[1-9]0{9,}l*|9{9,}l*)$|^(INT|LLONG|LONG|INT64)_MAX$`)
	// infiniteExpressions are sequences of tokens.
	infiniteExpressions = [][]string{
		{"float", "(", `"inf"`, ")"}, {"float", "(", `'inf'`, ")"}, {"math", ".", "inf"}, {"10", "*", "*", "9"}, {"10", "*", "*", "18"},
		{"1", "<<", "30"}, {"1", "<<", "60"},
	}
	visitedName = regexp.MustCompile(`(?i)^(vis|seen|used|done|mark|memo|cache|dp$|dis|d$)`)
)

// listScaleChanges returns the changes that tend to fail only on large tests: a narrower type, a smaller infinity, and a
// dropped memo or visited check.
func listScaleChanges(tokens []token) (changes []Change) {
	replace := func(start, end int, text string) {
		changes = append(changes, Change{at: tokens[start].offset, end: tokens[end-1].offset + len(tokens[end-1].text), text: text})
	}
	for index, t := range tokens {
		rest := tokens[index:]
		switch {
		case narrowerTypes[strings.TrimSuffix(t.text, " long")] != "": // long long is one token
			replace(index, index+1, narrowerTypes[strings.TrimSuffix(t.text, " long")])
		case t.text == "int" && len(rest) > 5 && rest[2].text == "[" && rest[5].text == "[":
			replace(index, index+1, "short")
		case infinity.MatchString(t.text):
			replace(index, index+1, smallInfinity)
		case startsWith(rest, "@", "lru_cache"), startsWith(rest, "@", "cache"):
			replace(index, index+2+len(getArguments(rest[2:])), "@(lambda f: f)")
		case t.text == "if":
			if length := measureVisitedCheck(rest[1:]); length > 0 {
				replace(index+1, index+1+length, "(0)")
			}
		case (t.text == "!" || t.text == "not") && len(rest) > 2 && visitedName.MatchString(rest[1].text) && rest[2].text == "[":
			replace(index, index+2+measureSubscripts(rest[2:]), "(1)")
		}
		for _, expression := range infiniteExpressions {
			if startsWith(rest, expression...) {
				replace(index, index+len(expression), smallInfinity)
			}
		}
	}
	return changes
}

func startsWith(tokens []token, texts ...string) bool {
	return len(tokens) >= len(texts) && slices.EqualFunc(tokens[:len(texts)], texts, func(t token, text string) bool { return t.text == text })
}

// measureSubscripts returns the token count of the bracketed subscripts that tokens start with.
func measureSubscripts(tokens []token) int {
	depth := 0
	for index, t := range tokens {
		if t.text == "[" {
			depth++
		} else if depth == 0 {
			return index
		} else if t.text == "]" {
			depth--
		}
	}
	return len(tokens)
}

// measureVisitedCheck returns the token count of the condition that tokens start with, if it only reads a memo or a visited
// array and guards a return or a continue. Otherwise it returns 0.
func measureVisitedCheck(tokens []token) int {
	const maxLength = 24
	length := len(getArguments(tokens))
	if colon := slices.IndexFunc(tokens[:min(len(tokens), maxLength)], func(t token) bool { return t.text == ":" }); colon > 0 &&
		!slices.ContainsFunc(tokens[:colon], func(t token) bool { return t.text == ";" }) {
		length = colon
	}
	body := tokens[length:]
	if len(body) > 0 && strings.Contains("{:", body[0].text) {
		body = body[1:]
	}
	isCompound := slices.ContainsFunc(tokens[:length], func(t token) bool { return t.text == "||" || t.text == "or" })
	readsVisited := slices.ContainsFunc(tokens[:length], func(t token) bool { return len(t.text) > 1 && visitedName.MatchString(t.text) })
	if isCompound || !readsVisited || !startsWith(body, "return") && !startsWith(body, "continue") {
		return 0
	}
	return length
}
