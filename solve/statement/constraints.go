package statement

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/i18n"
	"boardlab/model/markdown"
	"boardlab/model/picture"
)

// constraintWriter words the constraints of a problem as a statement gives them.
type constraintWriter struct {
	problem    *model.Problem
	language   i18n.Language
	quantities map[string]model.Quantity
	// usesSymbols is set if the text before the constraints introduces the symbols of all quantities.
	usesSymbols bool
}

var getIdentifierPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\?\pL+`) })

func newConstraintWriter(problem *model.Problem, language i18n.Language, body string) constraintWriter {
	w := constraintWriter{problem, language, getPackaging(problem, language).Quantities, true}
	var introduced []string
	for _, block := range markdown.ParseDocument(body) {
		for _, span := range block.Spans {
			if span.IsFormula() || span.Kind == markdown.Code {
				introduced = append(introduced, getIdentifierPattern().FindAllString(span.Text, -1)...)
			}
		}
	}
	for _, quantity := range w.quantities {
		for _, name := range getIdentifierPattern().FindAllString(quantity.Symbol, -1) {
			w.usesSymbols = w.usesSymbols && (name[0] == '\\' || slices.Contains(introduced, name))
		}
	}
	return w
}

// formatConstraints returns the list items of the problem's own constraints.
func (w constraintWriter) formatConstraints() (items string) {
	formulas, sentences := w.describeAll(w.problem.GetAllowedRanges(), nil, w.problem.Constraints)
	for _, line := range slices.Concat(formulas, sentences) {
		items += "- " + line + "\n"
	}
	return items
}

// formatScoring lists the subtasks that have a score. It is empty if there is none.
func (w constraintWriter) formatScoring() (text string) {
	rule := i18n.N("A subtask's points are given only if all of its tests pass.")
	for _, subtask := range w.problem.Subtasks {
		if subtask.Score == 0 {
			continue
		}
		if subtask.Aggregation != model.AggregateMin {
			rule = i18n.N("Unless stated otherwise, a subtask's points are given only if all of its tests pass.")
		}
		text += "- " + i18n.N("**%s**, %v {point|points}. %s", escapeMarkdown(subtask.Name), subtask.Score, w.describeSubtask(subtask)).In(w.language) + "\n"
	}
	if text == "" {
		return ""
	}
	return rule.In(w.language) + "\n\n" + text
}

func (w constraintWriter) describeSubtask(subtask model.Subtask) string {
	formulas, sentences := w.describeAll(subtask.Limits, w.problem.GetAllowedRanges(), subtask.Constraints)
	add := func(sentence i18n.Phrase) { sentences = append(sentences, sentence.In(w.language)) }
	comma := i18n.N(", ").In(w.language)
	if formulas != nil {
		sentences = slices.Insert(sentences, 0, i18n.N("%s.", strings.Join(formulas, comma)).In(w.language))
	} else if sentences == nil {
		add(i18n.N("No further constraints."))
	}
	switch subtask.Aggregation {
	case model.AggregateSum:
		add(i18n.N("Each test is scored separately."))
	case model.AggregateMax:
		add(i18n.N("The best test counts."))
	}
	if len(subtask.Dependencies) > 0 {
		add(i18n.N("It scores only if all tests of %s pass too.", escapeMarkdown(strings.Join(subtask.Dependencies, comma))))
	}
	if w.language == i18n.Chinese {
		return strings.Join(sentences, "")
	}
	return strings.Join(sentences, " ")
}

// describeAll is describeRanges followed by the expressions, which may be nil.
func (w constraintWriter) describeAll(ranges, inherited model.Limits, expressions model.ConstraintSet) (formulas, sentences []string) {
	formulas, sentences = w.describeRanges(ranges, inherited)
	if expressions == nil {
		return formulas, sentences
	}
	notation := constraint.Notation{Language: w.language, FormatNumber: formatNumber, Quantities: map[string]model.Quantity{}}
	for key, quantity := range w.quantities {
		if !w.usesSymbols {
			quantity.Symbol = ""
		}
		notation.Quantities[key] = quantity
	}
	moreFormulas, moreSentences := constraint.Of(expressions).Describe(notation)
	for _, sentence := range moreSentences {
		sentences = append(sentences, capitalize(sentence))
	}
	return append(formulas, moreFormulas...), sentences
}

// describeRanges leaves out each bound that says no more than inherited does, or than the kind's widest range.
func (w constraintWriter) describeRanges(ranges, inherited model.Limits) (formulas, sentences []string) {
	for _, constraint := range w.problem.Kind.AllLimits() {
		r, isSet := ranges[constraint.Key]
		if !isSet {
			continue
		}
		quantity, isKnown := w.quantities[constraint.Key]
		if !isKnown {
			quantity.Symbol = model.FormatSymbol(constraint.Key)
		}
		isFormula := !isKnown || quantity.Symbol != "" && w.usesSymbols
		outer, isInherited := inherited[constraint.Key]
		if !isInherited {
			outer = constraint.MaxRange
		}
		r = model.Range{Min: outer.Clamp(r.Min), Max: outer.Clamp(r.Max)}
		hasMax := r.Max < outer.Max || !isInherited && !constraint.Open
		hasMin := r.Min > outer.Min || !isInherited && isFormula && hasMax && r.Min >= 0
		if !hasMin && !hasMax {
			continue
		}
		if isFormula {
			formulas = append(formulas, formatInequality(quantity.Symbol, r, hasMin, hasMax))
		} else {
			sentences = append(sentences, capitalize(describeRange(quantity, r, hasMin, hasMax).In(w.language)))
		}
	}
	return slices.Compact(formulas), sentences
}

func formatInequality(symbol string, r model.Range, hasMin, hasMax bool) string {
	switch {
	case r.Min == r.Max:
		return fmt.Sprintf(`$%s = %s$`, symbol, formatNumber(r.Min))
	case !hasMin:
		return fmt.Sprintf(`$%s \le %s$`, symbol, formatNumber(r.Max))
	case !hasMax:
		return fmt.Sprintf(`$%s \ge %s$`, symbol, formatNumber(r.Min))
	}
	return fmt.Sprintf(`$%s \le %s \le %s$`, formatNumber(r.Min), symbol, formatNumber(r.Max))
}

func describeRange(quantity model.Quantity, r model.Range, hasMin, hasMax bool) i18n.Phrase {
	lower, upper := "$"+formatNumber(r.Min)+"$", "$"+formatNumber(r.Max)+"$"
	switch sentence, hasSentence := quantity.Sentences[r.Min]; {
	case r.Min == r.Max && hasSentence:
		return sentence
	case r.Min == r.Max:
		return i18n.N("%s is %s.", quantity.Meaning, lower)
	case !hasMin:
		return i18n.N("%s is at most %s.", quantity.Meaning, upper)
	case !hasMax:
		return i18n.N("%s is at least %s.", quantity.Meaning, lower)
	}
	return i18n.N("%s is between %s and %s.", quantity.Meaning, lower, upper)
}

func capitalize(text string) string {
	first, length := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[length:]
}

// formatNumber returns TeX such as 2500, 10^6, 2 \cdot 10^5 or 16\,777\,216.
func formatNumber(number int) string {
	digits, isNegative := strings.CutPrefix(strconv.Itoa(number), "-")
	sign := map[bool]string{true: "-"}[isNegative]
	if len(digits) <= 4 {
		return sign + digits
	}
	if len(strings.TrimRight(digits, "0")) > 1 {
		for index := len(digits) - 3; index > 0; index -= 3 {
			digits = digits[:index] + `\,` + digits[index:]
		}
		return sign + digits
	}
	exponent := strconv.Itoa(len(digits) - 1)
	if len(exponent) > 1 {
		exponent = "{" + exponent + "}"
	}
	if digits[0] == '1' {
		return sign + "10^" + exponent
	}
	return sign + digits[:1] + ` \cdot 10^` + exponent
}

var getMarkupPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[\\\\`*_$<>\\[\\]#|~&]") })

// escapeMarkdown keeps a text of the user's from being read as Markdown.
func escapeMarkdown(text string) string {
	return getMarkupPattern().ReplaceAllString(picture.OneLine(text), `\$0`)
}
