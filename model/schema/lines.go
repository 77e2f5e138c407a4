package schema

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/i18n"
)

// IntegerRange is the range of an integer in an input.
var IntegerRange = model.Range{Min: -model.MaxValue, Max: model.MaxValue}

// Line is a line of an input, without its line ending.
type Line struct {
	// Number counts from 1.
	Number int
	// Raw is the line as it was written, and Trimmed is Raw without leading and trailing whitespace.
	Raw, Trimmed string
	// followsBlank says that a blank line was dropped between this line and the previous one.
	followsBlank bool
}

// WrapError returns err as a model.LineError at the line.
func (l Line) WrapError(err error) error { return model.AtLine(l.Number, err) }

func (l Line) countWords() (count int) {
	for range strings.FieldsSeq(l.Trimmed) {
		count++
	}
	return count
}

func (l Line) countCharacters() int { return utf8.RuneCountInString(l.Trimmed) }

func (l Line) hasSeveralWords() bool { return strings.ContainsFunc(l.Trimmed, unicode.IsSpace) }

// collapseSpaces returns the words of the line with one space between them.
func (l Line) collapseSpaces() string { return strings.Join(strings.Fields(l.Trimmed), " ") }

func normalizeLineEndings(input string) string {
	if !strings.Contains(input, "\r") {
		return input
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(input)
}

// splitRawLines returns every line of input, blank ones included, without its line ending.
func splitRawLines(input string) []string {
	if input == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(normalizeLineEndings(input), "\n"), "\n")
}

// splitAllLines is SplitLines with every blank line kept.
func splitAllLines(input string) (lines []Line) {
	for index, raw := range splitRawLines(input) {
		lines = append(lines, Line{Number: index + 1, Raw: raw, Trimmed: strings.TrimSpace(raw)})
	}
	return lines
}

// SplitLines splits input at LF, CRLF or CR. It drops empty lines, and lines of only whitespace unless keepSpaceLines is set.
func SplitLines(input string, keepSpaceLines bool) (lines []Line) {
	input = normalizeLineEndings(input)
	lineNumber, followsBlank := 0, false
	for raw := range strings.Lines(input) {
		lineNumber++
		raw = strings.TrimSuffix(raw, "\n")
		trimmed := strings.TrimSpace(raw)
		isKept := trimmed != "" || keepSpaceLines && raw != ""
		if isKept && lines == nil {
			lines = make([]Line, 0, strings.Count(input, "\n")+1)
		}
		if isKept {
			lines = append(lines, Line{lineNumber, raw, trimmed, followsBlank})
		}
		followsBlank = !isKept && lines != nil
	}
	return lines
}

// ParseInteger parses word as an integer within IntegerRange. It accepts only the canonical form, without a plus sign,
// leading zeros or -0, so that formatting the value gives word again.
func ParseInteger(word string) (value int, isInteger bool) {
	digits := strings.TrimPrefix(word, "-")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || digits[0] == '0' && word != "0" {
		return 0, false
	}
	value, err := strconv.Atoi(word)
	return value, err == nil && IntegerRange.Has(value)
}

// IsInteger reports whether ParseInteger accepts word.
func IsInteger(word string) bool {
	_, isInteger := ParseInteger(word)
	return isInteger
}

// cutWord returns the first word of text, or "" if it has none, and what follows the one whitespace character after it.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	_, separatorLength := utf8.DecodeRuneInString(text[end:])
	return text[:end], text[end+separatorLength:]
}

// parseFields parses line into values, which has an item for each of fields. The error is a model.LineError.
func parseFields(line Line, fields []model.Field, values []model.FieldValue) error {
	rest := line.Raw
	for i, field := range fields {
		if field.Type == model.TextField {
			values[i].Text, rest = rest, ""
			break
		}
		values[i].Text, rest = cutWord(rest)
		if values[i].Text == "" {
			return line.WrapError(i18n.Errorf("expected %v, but the line ends", field))
		}
	}
	if extra, _ := cutWord(rest); extra != "" {
		return line.WrapError(i18n.Errorf("unexpected %q at the end of the line", i18n.Shortened(extra, 24)))
	}
	for i, field := range fields {
		if field.IsString() {
			if err := checkString(values[i].Text, field); err != nil {
				return line.WrapError(err)
			}
			continue
		}
		integer, isInteger := ParseInteger(values[i].Text)
		if !isInteger {
			return line.WrapError(i18n.Errorf("expected a whole number for %v, found %q", field, i18n.Shortened(values[i].Text, 24)))
		}
		values[i].Integer = integer
	}
	return nil
}

// checkString returns an error if text is not a value of a real or moves field.
func checkString(text string, field model.Field) error {
	if field.Type == model.RealField && !IsDecimal(text) {
		return i18n.Errorf("expected a decimal number for %v, found %q", field, i18n.Shortened(text, 24))
	}
	if field.Type == model.MovesField && strings.Trim(text, field.Letters) != "" {
		return i18n.Errorf("expected only the letters %s for %s, found %q", field.Letters, field.Name, i18n.Shortened(strings.Trim(text, field.Letters), 24))
	}
	return nil
}

// IsDecimal reports whether word is digits, with an optional minus sign and an optional point between two of them.
func IsDecimal(word string) bool {
	isDigits := func(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(word, "-"), ".")
	return isDigits(whole) && (!hasPoint || isDigits(fraction))
}

// findTagRange returns the indexes of the fields that follow tag in a record: from start up to, and not including, end.
func (e Element) findTagRange(tag string) (start, end int) {
	start = max(slices.IndexFunc(e.Fields, func(field model.Field) bool { return field.Tag == tag }), 0)
	for end = start; end < len(e.Fields) && e.Fields[end].Tag == tag; {
		end++
	}
	return start, end
}

// parseRecord is parseFields for a line of the element, which selects its fields by its first word if it has tags.
func (e Element) parseRecord(line Line, values []model.FieldValue) error {
	if e.Tags == nil {
		return parseFields(line, e.Fields, values)
	}
	values[0].Text, line.Raw = cutWord(line.Raw)
	if !slices.Contains(e.Tags, values[0].Text) {
		return line.WrapError(i18n.Errorf("expected one of %s for %s, found %q", i18n.List(e.Tags), e.Fields[0].Name, i18n.Shortened(values[0].Text, 24)))
	}
	start, end := e.findTagRange(values[0].Text)
	return parseFields(line, e.Fields[start:end], values[start:end])
}

// splitWords returns a Line for each word of lines.
func splitWords(lines ...Line) (words []Line) {
	for _, line := range lines {
		for word := range strings.FieldsSeq(line.Trimmed) {
			words = append(words, Line{Number: line.Number, Raw: word, Trimmed: word})
		}
	}
	return words
}

// separateCells returns rows with a space after every cellWidth characters, so that their cells are tokens.
func separateCells(rows []Line, cellWidth int) ([]Line, error) {
	separated := slices.Clone(rows)
	for i, row := range rows {
		if row.hasSeveralWords() || row.countCharacters()%cellWidth != 0 {
			return nil, row.WrapError(i18n.Errorf("expected cells of %d {character|characters} each, with nothing between them", cellWidth))
		}
		text, characterCount := make([]byte, 0, 2*len(row.Trimmed)), 0
		for _, character := range row.Trimmed {
			if characterCount > 0 && characterCount%cellWidth == 0 {
				text = append(text, ' ')
			}
			text, characterCount = utf8.AppendRune(text, character), characterCount+1
		}
		separated[i].Trimmed = string(text)
		separated[i].Raw = separated[i].Trimmed
	}
	return separated, nil
}
