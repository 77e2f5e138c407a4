package schema

import (
	"strings"
	"unicode"

	"boardlab/model"
)

// maxSpanLineCount is the number of lines of an input that ListTokenSpans reports on.
const maxSpanLineCount = 200

// ListTokenSpans implements model.FormatEditor, for the first maxSpanLineCount lines. A row of a grid is one span.
func (f *Format) ListTokenSpans(input []byte) []model.TokenSpan {
	reader, _, _ := f.read(input, collectSpans) // the spans end where the input stops fitting
	return reader.spans
}

// addSpan records that the whole of line was taken by name.
func (r *reader) addSpan(line Line, name string) {
	if r.mode == collectSpans && line.Number <= maxSpanLineCount {
		r.spans = append(r.spans, model.TokenSpan{Line: line.Number, End: len(line.Raw), Name: name})
	}
}

// addFieldSpans records which word of line each field of element took.
func (r *reader) addFieldSpans(line Line, element Element) {
	if r.mode != collectSpans || line.Number > maxSpanLineCount {
		return
	}
	fields, rest := element.Fields, line.Raw
	if tag, _ := cutWord(rest); element.Tags != nil {
		fields = append(fields[:1:1], element.ListFieldsOfTag(tag)...)
	}
	for _, field := range fields {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		start := len(line.Raw) - len(rest)
		word, _ := cutWord(rest)
		if field.Type == model.TextField {
			word = rest
		}
		if rest = rest[len(word):]; word != "" {
			r.spans = append(r.spans, model.TokenSpan{Line: line.Number, Start: start, End: start + len(word), Name: field.String()})
		}
	}
}
