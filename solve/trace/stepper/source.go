package stepper

import (
	"regexp"
	"slices"
	"strings"

	"boardlab/model"
)

// source is what the text of each line suggests. It only selects what to show: every value comes from the recording.
type source []sourceLine

type sourceLine struct {
	// code has no comment and no string.
	code        string
	identifiers []string
	readsInput  bool
	assignments []assignment
}

// assignment gives a scalar variable a value.
type assignment struct {
	name string
	// isTotal says that the previous value plays no part in the new one.
	isTotal bool
}

func newSource(listing model.Listing) source {
	ignored := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|/\*.*?\*/|//.*`)
	if listing.Language == "python" {
		ignored = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*`)
	}
	identifier := regexp.MustCompile(`[\pL_][\pL\d_]*`)
	input := regexp.MustCompile(`\b(?:cin\s*>>|stdin\b|(?:f?scanf(?:_s)?|getchar\w*|f?getc|f?gets|fread|getline|input|read\w*)\s*\()`)
	assigned := regexp.MustCompile(`(?:^|[^\w.\]])([\pL_][\pL\d_]*)\s*([-+*/%|&^]?)=([^=][^;]*)`)
	lines := make(source, len(listing.Lines))
	for i, text := range listing.Lines {
		code := ignored.ReplaceAllString(text, " ")
		line := sourceLine{code: code, identifiers: identifier.FindAllString(code, -1), readsInput: input.MatchString(code)}
		for rest := code; ; {
			match := assigned.FindStringSubmatchIndex(rest)
			if match == nil {
				break
			}
			name, isCompound, value := rest[match[2]:match[3]], match[5] > match[4], rest[match[6]:match[7]]
			isTotal := !isCompound && !line.mentions("if") && !slices.Contains(identifier.FindAllString(value, -1), name)
			line.assignments, rest = append(line.assignments, assignment{name, isTotal}), rest[match[6]:]
		}
		lines[i] = line
	}
	return lines
}

// getLine returns a line by its number, from 1.
func (s source) getLine(number int) *sourceLine {
	if number < 1 || number > len(s) {
		return &sourceLine{}
	}
	return &s[number-1]
}

// mentions reports whether the line has a variable, or the variable of a field such as "cell.row".
func (l *sourceLine) mentions(name string) bool {
	variable, _, _ := strings.Cut(name, ".")
	return slices.Contains(l.identifiers, variable)
}
