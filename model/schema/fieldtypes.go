package schema

import (
	"iter"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
)

// moveAlphabets lists the common letters for up, down, left and right.
var moveAlphabets = []string{geom.DirectionLetters, "NSWE", "^v<>", "^V<>", "udlr", "nswe", "WSAD", "wsad"}

// recordGroup is the lines of a segment that have the same fields: all of them, or those of one record type.
type recordGroup struct {
	segmentIndex int
	// tag is the first word of the lines if the segment has several groups. It is not among the fields.
	tag    string
	fields []model.Field
	// inlineCount, if set, gives the number of values of a line that is a list of the one field.
	inlineCount fieldRef
	// movesLength, if set, gives the length of the string of moves among the fields.
	movesLength fieldRef
	// values has, for each test case, len(fields) integers for each line. A field of another type has 0.
	values [][]int
}

// iterateRecords yields the values of each line, after the index of its test case.
func (g *recordGroup) iterateRecords() iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		for caseIndex, values := range g.values {
			for record := range slices.Chunk(values, len(g.fields)) {
				if !yield(caseIndex, record) {
					return
				}
			}
		}
	}
}

func (g *recordGroup) countRecords() (count int) {
	for _, values := range g.values {
		count += len(values) / len(g.fields)
	}
	return count
}

// listTags returns the first words of lines, in order, if they are few and short, and decide among several numbers of words.
func listTags(lines []Line) (tags []string) {
	const maxTagCount, maxTagLength = 8, 12
	wordCounts, hasSeveralForms := map[string]int{}, false
	for _, line := range lines {
		tag, rest := cutWord(line.Trimmed)
		value, isInteger := ParseInteger(tag)
		wordCount := line.countWords()
		known, isKnown := wordCounts[tag]
		if isKnown && known != wordCount || tag == "" || len(tag) > maxTagLength || strings.ContainsAny(tag, "|=*()") || wordCount > maxFieldsPerLine ||
			isInteger && (value < 0 || value > maxTagCount) || rest != "" && !strings.ContainsAny(rest, "0123456789") {
			return nil
		}
		if !isKnown {
			wordCounts[tag], tags = wordCount, append(tags, tag)
		}
		if hasSeveralForms = hasSeveralForms || wordCount != wordCounts[tags[0]]; len(tags) > maxTagCount {
			return nil
		}
	}
	isPrefixedByLength := !slices.ContainsFunc(tags, func(tag string) bool { length, _ := ParseInteger(tag); return length+1 != wordCounts[tag] })
	if !hasSeveralForms || isPrefixedByLength {
		return nil
	}
	slices.Sort(tags)
	return tags
}

// inferGroups returns the groups of a segment that is not a grid, with unnamed fields.
func (n *fieldNamer) inferGroups(segmentIndex int) (groups []recordGroup) {
	var tags []string
	if segment := n.segments[segmentIndex]; segment.kind == ListElement && !segment.untilEnd && !n.hasIrregularSpaces(segmentIndex) {
		var lines []Line
		for _, match := range n.cases {
			lines = append(lines, match.getLines(segmentIndex)...)
		}
		tags = listTags(lines)
	}
	if tags == nil {
		tags = []string{""}
	}
	for _, tag := range tags {
		group := recordGroup{segmentIndex: segmentIndex, tag: tag}
		group.fields = n.inferFieldTypes(&group)
		if len(group.fields) > 0 {
			group.values = make([][]int, len(n.cases))
			for caseIndex, words := range n.iterateLines(&group) {
				for i, field := range group.fields {
					value := 0
					if field.Type == model.IntegerField {
						value, _ = ParseInteger(words[i])
					}
					group.values[caseIndex] = append(group.values[caseIndex], value)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// iterateLines yields the words of each line of group, without its tag, after the index of its test case.
func (n *fieldNamer) iterateLines(group *recordGroup) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		for caseIndex, match := range n.cases {
			for _, line := range match.getLines(group.segmentIndex) {
				words := strings.Fields(line.Trimmed)
				if group.tag != "" && words[0] != group.tag {
					continue
				}
				if !yield(caseIndex, words[min(len(group.tag), 1):]) {
					return
				}
			}
		}
	}
}

// widenType returns the narrowest of integer, real and word that holds both word and the values of fieldType.
func widenType(fieldType model.FieldType, word string) model.FieldType {
	switch {
	case fieldType == model.WordField || IsInteger(word):
		return fieldType
	case strings.Contains(word, ".") && IsDecimal(word):
		return model.RealField
	}
	return model.WordField
}

// inferFieldTypes returns the unnamed fields of group. If its lines have no fixed form, everything after the last size or
// count is one text field.
func (n *fieldNamer) inferFieldTypes(group *recordGroup) (fields []model.Field) {
	minWords, maxWords, types := maxFieldsPerLine+1, 0, [maxFieldsPerLine]model.FieldType{}
	for _, words := range n.iterateLines(group) {
		minWords, maxWords = min(minWords, len(words)), max(maxWords, len(words))
		for i, word := range words[:min(len(words), maxFieldsPerLine)] {
			types[i] = widenType(types[i], word)
		}
	}
	typedCount, segmentIndex := minWords, group.segmentIndex
	if minWords != maxWords || maxWords > maxFieldsPerLine || slices.Contains(types[:], model.WordField) && n.hasIrregularSpaces(segmentIndex) {
		typedCount = n.findLastCountWord(segmentIndex)
	}
	for i := range typedCount {
		fields = append(fields, model.Field{Type: types[i]})
	}
	if typedCount != maxWords || maxWords == 0 && group.tag == "" {
		fields = append(fields, model.Field{Type: model.TextField})
	}
	return fields
}

// findLastCountWord returns the number, from 1, of the last word of a segment that is a size or a count, or 0 if none is.
func (n *fieldNamer) findLastCountWord(segmentIndex int) (wordNumber int) {
	for _, segment := range n.segments {
		for _, ref := range []fieldRef{segment.rows, segment.cols, segment.count} {
			if ref.segmentIndex == segmentIndex {
				wordNumber = max(wordNumber, ref.wordNumber)
			}
		}
	}
	return wordNumber
}

// hasIrregularSpaces reports whether a line of a segment has whitespace other than one space between words. It ignores
// inputs whose first line is padded too, and a line with a size or a count.
func (n *fieldNamer) hasIrregularSpaces(segmentIndex int) bool {
	if n.findLastCountWord(segmentIndex) > 0 {
		return false
	}
	isIrregular := func(line Line) bool { return line.Raw != line.collapseSpaces() }
	return slices.ContainsFunc(n.cases, func(match caseMatch) bool {
		return !isIrregular(match.lines[0]) && slices.ContainsFunc(match.getLines(segmentIndex), isIrregular)
	})
}

// listIntegerFields returns the integer fields outside lists, in input order.
func (n *fieldNamer) listIntegerFields() (refs []fieldRef) {
	for _, group := range n.groups {
		for i, field := range group.fields {
			if field.Type == model.IntegerField && !n.isList(&group) {
				refs = append(refs, fieldRef{group.segmentIndex, i + 1})
			}
		}
	}
	return refs
}

func (n *fieldNamer) isList(group *recordGroup) bool {
	return n.segments[group.segmentIndex].kind == ListElement || group.inlineCount.isSet()
}

// getValue returns the value of an integer field outside the lists in one test case.
func (n *fieldNamer) getValue(ref fieldRef, caseIndex int) int {
	return n.getGroup(ref.segmentIndex).values[caseIndex][ref.wordNumber-1]
}

// listLengthFields returns the integer fields before the position end whose value in each test case is that in lengths.
func (n *fieldNamer) listLengthFields(end fieldRef, lengths []int) []fieldRef {
	return slices.DeleteFunc(n.listIntegerFields(), func(ref fieldRef) bool {
		if ref.segmentIndex > end.segmentIndex || ref.segmentIndex == end.segmentIndex && ref.wordNumber >= end.wordNumber {
			return true
		}
		for caseIndex, length := range lengths {
			if n.getValue(ref, caseIndex) != length {
				return true
			}
		}
		return false
	})
}

// listInlineCounts returns the fields that give the number of words of a line of numbers, and the type of those.
func (n *fieldNamer) listInlineCounts(group *recordGroup) (counts []fieldRef, valueType model.FieldType) {
	if n.isList(group) || n.findLastCountWord(group.segmentIndex) > 0 {
		return nil, valueType
	}
	var lengths []int
	for _, words := range n.iterateLines(group) {
		lengths = append(lengths, len(words))
		for _, word := range words {
			valueType = widenType(valueType, word)
		}
	}
	if valueType == model.WordField || slices.Max(lengths) < 2 {
		return nil, valueType
	}
	return n.listLengthFields(fieldRef{group.segmentIndex, 1}, lengths), valueType
}

func (g *recordGroup) makeInline(count fieldRef, valueType model.FieldType) {
	g.inlineCount, g.fields, g.values = count, []model.Field{{Type: valueType}}, nil
}

// markInlineList makes a line of numbers a list, if it has no fixed form or follows a line that has only its length.
func (n *fieldNamer) markInlineList(group *recordGroup) {
	counts, valueType := n.listInlineCounts(group)
	if len(counts) == 0 {
		return
	}
	isCounted := func(ref fieldRef) bool {
		return slices.ContainsFunc(n.groups, func(other recordGroup) bool { return other.inlineCount == ref })
	}
	count := counts[max(slices.IndexFunc(counts, func(ref fieldRef) bool { return !isCounted(ref) }), 0)]
	last := counts[len(counts)-1]
	if last.segmentIndex == group.segmentIndex-1 && len(n.getGroup(last.segmentIndex).fields) == 1 && !n.isUsed(last) && len(group.fields) != 2 {
		group.makeInline(last, valueType)
	} else if group.fields[0].Type == model.TextField {
		group.makeInline(count, valueType)
	}
}

// markMoves makes a word outside the lists a string of moves if it has only the letters of one of moveAlphabets.
func (n *fieldNamer) markMoves(group *recordGroup) {
	index := slices.IndexFunc(group.fields, func(field model.Field) bool { return field.Type == model.WordField })
	if index < 0 || n.isList(group) {
		return
	}
	alphabets, lengths := slices.Clone(moveAlphabets), []int{}
	for _, words := range n.iterateLines(group) {
		lengths = append(lengths, len(words[index]))
		alphabets = slices.DeleteFunc(alphabets, func(letters string) bool { return strings.Trim(words[index], letters) != "" })
	}
	if len(alphabets) == 0 || slices.Max(lengths) < 2 {
		return
	}
	group.fields[index] = model.Field{Type: model.MovesField, Letters: alphabets[0]}
	if refs := slices.DeleteFunc(n.listLengthFields(fieldRef{group.segmentIndex, index + 1}, lengths), n.isUsed); len(refs) > 0 {
		group.movesLength = refs[len(refs)-1]
	}
}

// hasRealCells reports whether the cells of a grid segment are decimal numbers that a cell can hold, and not all integers.
func (n *fieldNamer) hasRealCells(segmentIndex int) (found bool) {
	const maxLength = 16
	for _, match := range n.cases {
		for _, row := range match.getLines(segmentIndex) {
			found = found || strings.Contains(row.Trimmed, ".")
		}
	}
	if !found || n.segments[segmentIndex].cells != tokenCells {
		return false
	}
	for _, words := range n.iterateLines(&recordGroup{segmentIndex: segmentIndex}) {
		for _, word := range words {
			whole, _, _ := strings.Cut(strings.TrimPrefix(word, "-"), ".")
			if widenType(model.RealField, word) != model.RealField || !IsInteger(whole) || len(word) > maxLength {
				return false
			}
		}
	}
	return true
}
