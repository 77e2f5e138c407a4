package model

import (
	"slices"
	"strings"
)

// RecordOutputs pairs the records of one of Shapes.Lists with the lines of an output. Nil pairs none.
type RecordOutputs struct {
	listIndex int
	answers   []string
	// answerIndexes has, for each record, its index in answers, or -1.
	answerIndexes []int32
}

// Get returns the answer to a record. found is false if it has none.
func (o *RecordOutputs) Get(id RecordID) (answer string, found bool) {
	if o == nil || id.ListIndex != o.listIndex || id.Number < 1 || id.Number > len(o.answerIndexes) || o.answerIndexes[id.Number-1] < 0 {
		return "", false
	}
	return o.answers[o.answerIndexes[id.Number-1]], true
}

// MatchOutput pairs output with the last list that has a record for each of its lines or, if it is one line, for each of
// its tokens, but not both. In a list of several types, exactly one set of types must have that many records.
func (s *Shapes) MatchOutput(output string) *RecordOutputs {
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(output, "\r", ""), " \t\n"), "\n")
	if len(lines) > 1 && strings.HasSuffix(strings.TrimSpace(lines[0]), ":") { // a heading such as "Case #1:"
		lines = lines[1:]
	}
	if strings.TrimSpace(output) == "" {
		return nil
	}
	byLine := s.matchAnswers(lines)
	if tokens := strings.Fields(lines[0]); len(lines) == 1 && len(tokens) > 1 {
		if byToken := s.matchAnswers(tokens); byLine == nil {
			return byToken
		} else if byToken != nil {
			return nil
		}
	}
	return byLine
}

func (s *Shapes) matchAnswers(answers []string) *RecordOutputs {
	for listIndex, list := range slices.Backward(s.Lists) {
		if indexes, found := list.assignAnswers(len(answers)); found {
			return &RecordOutputs{listIndex, answers, indexes}
		}
	}
	return nil
}

// assignAnswers returns RecordOutputs.answerIndexes. found is false unless exactly one set of types has answerCount records.
func (l *FigureList) assignAnswers(answerCount int) (indexes []int32, found bool) {
	const maxTypeCount = 12
	var counts []int
	typeIndexes := map[string]int{}
	for recordIndex := range l.Records.Len() {
		tag := l.GetTag(recordIndex)
		if _, isKnown := typeIndexes[tag]; !isKnown {
			typeIndexes[tag], counts = len(counts), append(counts, 0)
		}
		counts[typeIndexes[tag]]++
	}
	var matchingSets []int
	for set := 1; len(counts) <= maxTypeCount && set < 1<<len(counts); set++ {
		total := 0
		for i, count := range counts {
			if set&(1<<i) != 0 {
				total += count
			}
		}
		if total == answerCount {
			matchingSets = append(matchingSets, set)
		}
	}
	if len(matchingSets) != 1 {
		return nil, false
	}
	indexes, next := make([]int32, l.Records.Len()), int32(0)
	for recordIndex := range indexes {
		if indexes[recordIndex] = -1; matchingSets[0]&(1<<typeIndexes[l.GetTag(recordIndex)]) != 0 {
			indexes[recordIndex] = next
			next++
		}
	}
	return indexes, true
}
