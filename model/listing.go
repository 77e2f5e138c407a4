package model

import (
	"strconv"
	"strings"
	"text/template"

	"boardlab/model/i18n"
)

// Listing is code to show beside the steps.
type Listing struct {
	Lines []string
	// Tags, for a built-in program, say which of its lines are steps.
	Tags []LineTag
	// Language is "cpp" or "python" for a program, and empty for pseudocode. If it has no Tags, a scene's CodeLine is its line.
	Language string
	// source is a built-in program before its comments are translated.
	source string
}

// LineTag says that a line of a program, once it has run, is a step at some line of the pseudocode, and which of the
// program's variables that step shows.
type LineTag struct {
	Line, Code int // both from 1
	Variables  []string
}

// CodeCopyStride tells apart the functions of a program that one line of pseudocode stands for, such as mark_row and
// mark_column. A scene's CodeLine and a tag's Code are that line plus CodeCopyStride for each earlier function.
const CodeCopyStride = 100

// GetHighlightedLine returns the line, from 1, for a scene's Code. It is 0 if there is none.
func (l Listing) GetHighlightedLine(code int) int {
	if !l.IsProgram() {
		return code % CodeCopyStride
	} else if l.Tags == nil {
		return code
	}
	for _, tag := range l.Tags {
		if tag.Code == code && strings.TrimSpace(l.Lines[tag.Line-1]) == "}" {
			return tag.Line + 1 // the end of a loop shows nothing, unlike what comes of it
		} else if tag.Code == code {
			return tag.Line
		}
	}
	return 0
}

// Program returns what makes an algorithm's listing from a template, filled in with the rules. A line that ends in a
// comment such as "//@ greedy:4 replay:2 queue" is a step of those algorithms, at those lines of their pseudocode.
func Program[Rules any](source, algorithm string, rules Rules) func() Listing {
	return func() Listing {
		l := Listing{Language: "cpp"}
		for line := range strings.Lines(ExecuteTemplate(source, rules)) {
			code, comment, _ := strings.Cut(line, "//@")
			code = strings.TrimRight(code, " \r\n")
			l.Lines, l.source = append(l.Lines, TranslateComments(code, i18n.Current())), l.source+code+"\n"
			tag := LineTag{Line: len(l.Lines)}
			for word := range strings.FieldsSeq(comment) {
				if name, number, isPlace := strings.Cut(word, ":"); !isPlace {
					tag.Variables = append(tag.Variables, word)
				} else if name == algorithm {
					tag.Code, _ = strconv.Atoi(number)
				}
			}
			if tag.Code > 0 {
				l.Tags = append(l.Tags, tag)
			}
		}
		return l
	}
}

// TranslateComments returns the source of a bundled C++ program with its line comments in language.
func TranslateComments(source string, language i18n.Language) string {
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		if code, comment, found := strings.Cut(line, "// "); found {
			lines[i] = code + "// " + language.Lookup(strings.TrimSpace(comment))
		}
	}
	return strings.Join(lines, "\n")
}

// Listing returns an algorithm's code in a style. Where it has no program, that is its pseudocode.
func (a *Algorithm) Listing(style CodeStyle) Listing {
	switch {
	case style == NoCode:
		return Listing{}
	case a.Program != nil && (style == RealCode || a.Code == i18n.Phrase{}):
		return a.Program()
	}
	return Listing{Lines: strings.FieldsFunc(a.Code.String(), func(r rune) bool { return r == '\n' })}
}

// ExecuteTemplate fills in an embedded template.
func ExecuteTemplate[Facts any](source string, facts Facts) string {
	var filled strings.Builder
	if err := template.Must(template.New("").Parse(source)).Execute(&filled, facts); err != nil {
		panic(err) // a test fills each
	}
	return filled.String()
}

// IsProgram reports whether l is source code, and not pseudocode.
func (l Listing) IsProgram() bool { return l.Language != "" }

// Source returns a built-in program as a file, which is the same whatever the user's language.
func (l Listing) Source() string { return l.source }
