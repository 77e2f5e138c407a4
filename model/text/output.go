package text

import (
	"bytes"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// Lines splits a program's output, and stops at one line too many. Blanks at its end do not count.
func Lines(output []byte, most int) (lines [][]byte) {
	for line := range bytes.Lines(bytes.TrimRight(output, " \t\r\n")) {
		if len(lines) > most {
			break
		}
		if utf8.RuneCount(line) != len(line) { // a problem page pads its samples with no-break spaces
			line = bytes.Join(bytes.Fields(line), []byte(" "))
		}
		lines = append(lines, line)
	}
	return lines
}

// CutWord returns the first word of a line, if it has one, and what follows that.
func CutWord(line []byte) (word, rest []byte) {
	start := 0
	for start < len(line) && isBlank(line[start]) {
		start++
	}
	end := start
	for end < len(line) && !isBlank(line[end]) {
		end++
	}
	return line[start:end], line[end:]
}

func isBlank(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

// ReadCell reads a cell of a board, written like 2,3 with rulerOffset added.
func ReadCell(written string, size geom.Size, rulerOffset geom.Cell) (geom.Cell, error) {
	s := NewPunctuated([]byte(written))
	cell := geom.Cell{Row: s.Number(i18n.Phrase{}, 0, model.MaxBlankSide), Col: s.Number(i18n.Phrase{}, 0, model.MaxBlankSide)}
	s.End()
	if s.Err() != nil {
		return cell, i18n.Errorf("write a row and a column, like 2,3")
	} else if !size.Has(cell.Minus(rulerOffset)) {
		return cell, size.OffBoard(cell)
	}
	return cell.Minus(rulerOffset), nil
}
