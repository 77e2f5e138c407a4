// Package mutation makes mutants of a reference solution.
package mutation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"boardlab/model/syntax"
)

// Change puts some text in the place of a stretch of the source.
type Change struct {
	at, end int
	text    string
	// Line counts from 1. Was and Now are the line before and after.
	Line     int
	Was, Now string
	// Brief says only what became what.
	Brief string
}

// Apply returns the changed source.
func (c Change) Apply(source string) string { return source[:c.at] + c.text + source[c.end:] }

// swaps holds what each token may become.
var swaps = map[string][]string{
	"<": {"<="}, "<=": {"<"}, ">": {">="}, ">=": {">"}, "==": {"!="}, "!=": {"=="},
	"&&": {"||"}, "||": {"&&"}, "and": {"or"}, "or": {"and"}, "+": {"-"}, "-": {"+"}, "+=": {"-="}, "-=": {"+="},
	"min": {"max"}, "max": {"min"}, "true": {"false"}, "false": {"true"}, "True": {"False"}, "False": {"True"},
	"break": {"continue"}, "continue": {"break"}, "lower_bound": {"upper_bound"}, "upper_bound": {"lower_bound"},
	"'U'": {"'D'"}, "'D'": {"'U'"}, "'L'": {"'R'"}, "'R'": {"'L'"},
}

// listReplacements returns the texts that can replace the token text, which follows the token previous.
func listReplacements(text, previous string) []string {
	const minArraySize = 20
	if text == "-" && (strings.ContainsAny(previous, "{[(,=") || previous == "return") { // unary minus
		return []string{""}
	}
	number, err := strconv.Atoi(text)
	switch {
	case err != nil:
		return swaps[text]
	case number >= minArraySize: // an array usually has spare elements, so subtracting 1 would change nothing
		return []string{strconv.Itoa(number / 2)}
	case number == 0:
		return []string{"1"}
	case previous == "{" || previous == ",": // in a table of directions, this removes one direction
		return []string{strconv.Itoa(number - 1)}
	default:
		return []string{strconv.Itoa(number - 1), strconv.Itoa(number + 1)}
	}
}

// Changes returns at most maxCount changes, evenly distributed over source. The extension of fileName selects the language.
func Changes(source, fileName string, maxCount int) []Change {
	language := syntax.GetLanguage(fileName)
	tokens := removeDiagnostics(tokenize(language, source))
	var isTemplateBracket map[int]bool
	if language.HasTemplates {
		isTemplateBracket = findTemplateBrackets(tokens)
	}
	var changes []Change
	for index := 1; index < len(tokens); index++ {
		if isTemplateBracket[index] || isUnobservable(source, tokens, index) {
			continue
		}
		t := tokens[index]
		for _, text := range listReplacements(t.text, tokens[index-1].text) {
			changes = append(changes, Change{at: t.offset, end: t.offset + len(t.text), text: text})
		}
	}
	// A source has few of these, so an even sample of all its changes would lose them.
	selected := sampleEvenly(listScaleChanges(tokens), max(maxCount/4, min(maxCount, 1)))
	changes = slices.DeleteFunc(changes, func(c Change) bool { return slices.Contains(selected, c) })
	selected = append(selected, sampleEvenly(changes, maxCount-len(selected))...)
	slices.SortStableFunc(selected, func(a, b Change) int { return a.at - b.at })
	for index := range selected {
		selected[index] = selected[index].described(source)
	}
	return selected
}

func sampleEvenly(changes []Change, maxCount int) []Change {
	selected := make([]Change, min(maxCount, len(changes)))
	for index := range selected {
		selected[index] = changes[index*len(changes)/len(selected)]
	}
	return selected
}

// described quotes the line, or of a long one the part round the change.
func (c Change) described(source string) Change {
	const reach = 44
	start := strings.LastIndexByte(source[:c.at], '\n') + 1
	head, tail := strings.TrimSpace(source[start:c.at]+"x"), strings.TrimRight(strings.SplitN(source[c.end:], "\n", 2)[0], " \t\r")
	head = head[:len(head)-1]
	if len(head) > reach {
		head = "…" + strings.ToValidUTF8(head[len(head)-reach:], "")
	}
	if len(tail) > reach {
		tail = strings.ToValidUTF8(tail[:reach], "") + "…"
	}
	c.Line, c.Was, c.Now = strings.Count(source[:c.at], "\n")+1, head+source[c.at:c.end]+tail, head+c.text+tail
	c.Brief = strings.Join(strings.Fields(source[c.at:c.end]), " ") + " → " + cmp.Or(c.text, "+")
	return c
}
