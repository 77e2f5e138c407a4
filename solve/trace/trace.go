// Package trace turns a run of a user's program into scenes: from its recording, its @ lines and its output.
package trace

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// The limits on a program's drawing.
const (
	MostBytes = 16 << 20
	MostLines = 1_000_000
	// The panels have room for so many names.
	mostNames, mostLists = 8, 3
)

// drawn is a mark, which is there from its own place in the list until another takes over its cell.
type drawn struct {
	shape    scene.Shape
	from, to geom.Cell
	label    string
	colour   int
	until    int
	// isErased says that it only takes the place of an earlier mark.
	isErased bool
}

// checkpoint is the state of the drawing after an @ line: the lengths of its lists, and of standard error.
type checkpoint struct{ lasting, passing, stepCount, stderrLength int }

type step struct {
	says string
	checkpoint
}

// variable is what one name has shown. stderrLengths says when.
type variable struct {
	name          string
	isList        bool
	stderrLengths []int
	values        []string
}

// trace is all that a program drew.
type trace struct {
	size geom.Size
	// lasting marks stay, and passing ones are for one step.
	lasting, passing []drawn
	variables        []*variable
	steps            []step
	// checkpoints has one for each line that was understood, and stderrLength is the end of the line being read.
	checkpoints  []checkpoint
	stderrLength int
	// latest is where each cell's wash and note, and each arrow, is in lasting.
	latest map[place]int
	// complaint is about the first line that was not understood, or the limit.
	complaint string
	bad       int
}

type place struct {
	from, to geom.Cell
	shape    scene.Shape
}

// read takes standard error, which may have been cut off at MostBytes.
func read(stderr []byte, size geom.Size) *trace {
	t, number, count := &trace{size: size, latest: map[place]int{}}, 0, 0
	cut := len(stderr) >= MostBytes
	if cut {
		stderr = stderr[:bytes.LastIndexByte(stderr[:MostBytes], '\n')+1]
	}
	for line := range strings.Lines(string(stderr)) {
		number, t.stderrLength = number+1, t.stderrLength+len(line)
		if line[0] != '@' {
			continue
		}
		count++
		if count > MostLines {
			cut = true
			break
		}
		if err := t.take(line[1:]); err == nil {
			t.checkpoints = append(t.checkpoints, t.getCheckpoint())
		} else {
			t.bad++
			if t.bad == 1 {
				t.complaint = i18n.T("Line %d of standard error, %q, was left out: %v.", number, i18n.Shortened(strings.TrimSpace(line), 40), err)
			}
		}
	}
	if t.bad > 1 {
		t.complaint += " " + i18n.T("%d more {was|were} too.", t.bad-1)
	}
	if cut {
		t.complaint = strings.TrimSpace(t.complaint + " " + i18n.T("The drawing stops at the limit of %d lines or %d MB.", MostLines, MostBytes>>20))
	}
	return t
}

func (t *trace) getCheckpoint() checkpoint {
	return checkpoint{len(t.lasting), len(t.passing), len(t.steps), t.stderrLength}
}

// cutWord returns the first word of a text, and the rest without its outer blanks.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimLeft(text[end:], " \t")
	}
	return text, ""
}

func (t *trace) take(line string) error {
	verb, rest := cutWord(line)
	switch verb = strings.ToLower(verb); verb {
	case "step":
		t.steps = append(t.steps, step{says: rest})
		t.steps[len(t.steps)-1].checkpoint = t.getCheckpoint()
		return nil
	case "show":
		return t.show(cutWord(rest))
	case "mark", "paint", "write", "arrow":
		return t.draw(verb, rest)
	}
	return i18n.Errorf("a line is one of @mark, @paint, @write, @arrow, @show and @step")
}

func (t *trace) cutCell(text string) (cell geom.Cell, rest string, err error) {
	row, rest := cutWord(text)
	col, rest := cutWord(rest)
	var badRow, badCol error
	cell.Row, badRow = strconv.Atoi(row)
	cell.Col, badCol = strconv.Atoi(col)
	if badRow != nil || badCol != nil {
		return cell, rest, i18n.Errorf("a cell is its row and its column, with a blank between")
	} else if !t.size.Has(cell) {
		return cell, rest, i18n.Errorf("%w, whose cells count from 1", t.size.OffBoard(cell))
	}
	return cell, rest, nil
}

func (t *trace) draw(verb, rest string) error {
	cell, rest, err := t.cutCell(rest)
	if err != nil {
		return err
	}
	d := drawn{from: cell, to: cell, until: MostLines}
	switch verb {
	case "mark":
		d.label = tidy(rest, 12)
		t.passing = append(t.passing, d)
		return nil
	case "paint":
		d.shape = scene.CellFill
		d.colour, err = colourNamed(rest)
		if colour, extra := cutWord(rest); extra != "" {
			err = i18n.Errorf("%q follows the colour %s", tidy(extra, 20), tidy(colour, 20))
		}
		d.isErased = d.colour == 0
	case "write":
		d.shape, d.label = scene.Note, tidy(rest, 20)
		d.isErased = rest == ""
	case "arrow":
		d.shape = scene.Link
		d.to, rest, err = t.cutCell(rest)
		if d.isErased = strings.EqualFold(rest, "none"); err == nil && rest != "" && !d.isErased {
			err = i18n.Errorf("%q follows the two cells; only none can, to erase the arrow", tidy(rest, 20))
		}
	}
	if err != nil {
		return err
	}
	at := place{d.from, d.to, d.shape}
	if earlier, has := t.latest[at]; has {
		t.lasting[earlier].until = len(t.lasting)
	}
	t.latest[at] = len(t.lasting)
	t.lasting = append(t.lasting, d)
	return nil
}

func tidy(text string, most int) string {
	return picture.OneLine(strings.ToValidUTF8(i18n.Shortened(text, most), "\uFFFD"))
}

// colourNamed gives 0 for no colour.
func colourNamed(name string) (int, error) {
	name = strings.ToLower(name)
	if at := slices.Index(cells.ColourNames, name); at >= 0 || name == "none" {
		return at + 1, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 0 {
		return min(number, 1+(number-1)%len(cells.ColourNames)), nil
	}
	hex, isHex := strings.CutPrefix(name, "#")
	if plain, has := map[string]string{"grey": "808080", "gray": "808080", "black": "000000", "white": "ffffff"}[name]; has {
		hex, isHex = plain, true
	}
	if value, err := strconv.ParseUint(hex, 16, 24); err == nil && isHex && len(hex) == 6 {
		return scene.TrueColour | int(value), nil
	}
	return 0, i18n.Errorf("a colour is a number, #RRGGBB, none, or one of %s", i18n.List(cells.ColourNames))
}

func (t *trace) show(name, values string) error {
	if name == "" {
		return i18n.Errorf("it needs a name")
	}
	at := slices.IndexFunc(t.variables, func(v *variable) bool { return v.name == name })
	if at < 0 && len(t.variables) == mostNames {
		return i18n.Errorf("there is room for %d names", mostNames)
	} else if at < 0 {
		at, t.variables = len(t.variables), append(t.variables, &variable{name: name})
	}
	v := t.variables[at]
	if isList := values == "" || strings.ContainsAny(values, " \t"); isList && !v.isList {
		if len(slices.DeleteFunc(slices.Clone(t.variables), func(v *variable) bool { return !v.isList })) == mostLists {
			return i18n.Errorf("there is room for %d lists", mostLists)
		}
		v.isList = true
	}
	v.stderrLengths, v.values = append(v.stderrLengths, t.stderrLength), append(v.values, values)
	return nil
}
