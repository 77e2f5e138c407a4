package schema

import (
	"cmp"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/sparse"
)

// reader reads one input from its first line to its last.
type reader struct {
	*Format
	// input has LF line endings.
	input string
	// unread has the remaining lines, without the blank ones that cannot be rows.
	unread []Line
	// allLines, if set, has every line of the input. A text line is then the next line even if that is blank.
	allLines []Line
	// lastLineNumber is that of the last line read, and endLineNumber that of the line after the last in unread.
	lastLineNumber, endLineNumber int
	// whitespaceRoles is indexed by line number.
	whitespaceRoles []whitespaceRole
	mode            readMode
	scanResult      ScanResult
	spans           []model.TokenSpan
}

// readMode is what a reader produces.
type readMode uint8

const (
	readBoards readMode = iota
	// scanLines collects the rows of each grid in scanResult in place of parsing them.
	scanLines
	// collectSpans is scanLines that also fills spans.
	collectSpans
)

// read reads input. A blank line where a text line is expected is either empty text or a stray line, so a layout with a
// text line is tried both ways. If both fail, the reader and the error are those of reading it as a stray line.
func (f *Format) read(input []byte, mode readMode) (*reader, []*model.Board, error) {
	blankIsTextModes := []bool{false}
	if hasTextLine := slices.ContainsFunc(f.Elements, Element.IsTextLine); hasTextLine && f.Repeats {
		blankIsTextModes = []bool{false, true} // without a case count, a misaligned reading can succeed
	} else if hasTextLine {
		blankIsTextModes = []bool{true, false}
	}
	text := normalizeLineEndings(string(input))
	lines := SplitLines(text, f.Cells.SpaceIsCell)
	var reportedErr error
	var failed *reader
	for _, blankIsText := range blankIsTextModes {
		r := &reader{Format: f, input: text, unread: lines, endLineNumber: 1, mode: mode}
		r.whitespaceRoles = make([]whitespaceRole, strings.Count(text, "\n")+2)
		if lines != nil {
			r.endLineNumber = lines[len(lines)-1].Number + 1
		}
		if blankIsText {
			r.allLines = splitAllLines(text)
		}
		boards, err := r.readCases()
		if err == nil {
			return r, boards, nil
		}
		if !blankIsText {
			failed, reportedErr = r, err
		}
	}
	return failed, nil, reportedErr
}

// skipSpaceLines skips lines of only whitespace, which only a grid can have, and reports whether a line remains.
func (r *reader) skipSpaceLines() bool {
	for len(r.unread) > 0 && r.unread[0].Trimmed == "" {
		r.unread = r.unread[1:]
	}
	return len(r.unread) > 0
}

func (r *reader) newMissingLineError(expected string) error {
	return model.AtLine(r.endLineNumber, i18n.Errorf("expected %v, but the text ends", expected))
}

func (r *reader) newShortElementError(name string, expectedCount, actualCount int) error {
	return model.AtLine(r.endLineNumber, i18n.Errorf("expected %d {line|lines} of %s, but the text ends after %d", expectedCount, name, actualCount))
}

// readLine returns the next line for element, if the input has one.
func (r *reader) readLine(element Element) (line Line, found bool) {
	switch blankIsText := element.IsTextLine() && r.allLines != nil; {
	case blankIsText && r.lastLineNumber < len(r.allLines):
		line = r.allLines[r.lastLineNumber]
	case !blankIsText && r.skipSpaceLines():
		line = r.unread[0]
	default:
		return Line{}, false
	}
	if element.IsTextLine() && line.Number > r.lastLineNumber+1 {
		r.scanResult.SkipsBlankBeforeText = true
	}
	r.lastLineNumber = line.Number
	for len(r.unread) > 0 && r.unread[0].Number <= line.Number {
		r.unread = r.unread[1:]
	}
	if element.EndsInText() {
		r.whitespaceRoles[line.Number] = allWhitespaceIsData
	} else if element.endsInString() {
		r.whitespaceRoles[line.Number] = trailingSpacesMayBeData
	}
	return line, true
}

// readBlankLine reads the empty line that the layout has here, unless the input lacks it.
func (r *reader) readBlankLine() {
	if len(r.unread) == 0 || r.unread[0].Number > r.lastLineNumber+1 {
		r.lastLineNumber++
	}
}

// readFields reads the next line as the fields of element.
func (r *reader) readFields(element Element) (Line, []model.FieldValue, error) {
	line, found := r.readLine(element)
	if !found {
		return line, nil, r.newMissingLineError(element.FormatFields())
	}
	values := make([]model.FieldValue, len(element.Fields))
	if err := parseFields(line, element.Fields, values); err != nil {
		return line, nil, err
	}
	r.addFieldSpans(line, element)
	return line, values, nil
}

func (r *reader) readCaseCount() (int, error) {
	if !r.HasCaseCount {
		return 1, nil
	}
	line, values, err := r.readFields(Element{Fields: []model.Field{{Name: boardsKeyword}}})
	if err != nil {
		return 0, err
	}
	if values[0].Integer < 1 {
		return 0, line.WrapError(i18n.Errorf("the number of boards must be at least 1"))
	}
	return values[0].Integer, nil
}

func (r *reader) readCases() (boards []*model.Board, err error) {
	caseCount, err := r.readCaseCount()
	if err != nil {
		return nil, err
	}
	for len(boards) < caseCount || r.Repeats && r.skipSpaceLines() && r.unread[0].collapseSpaces() != r.Terminator {
		board, err := r.readCase()
		if err != nil {
			return nil, err
		}
		if err := model.CheckBoardCount(len(boards) + 1); err != nil {
			return nil, err
		}
		boards = append(boards, board)
	}
	if r.Terminator != "" {
		if !r.skipSpaceLines() {
			return nil, r.newMissingLineError(r.Terminator)
		}
		r.addSpan(r.unread[0], untilKeyword)
		r.unread = r.unread[1:]
	}
	if r.skipSpaceLines() {
		extra := r.unread[0]
		return nil, extra.WrapError(i18n.Errorf("unexpected %q after the end of the data; is a count above too small?", i18n.Shortened(extra.Trimmed, 24)))
	}
	return boards, nil
}

// caseState is a test case that is being read. Its maps are keyed by field name.
type caseState struct {
	board *model.Board
	// counts has the derived fields, and the size fields as soon as their values are known.
	counts     map[string]int
	points     map[string]geom.Cell
	fieldLines map[string]Line
}

func (r *reader) readCase() (*model.Board, error) {
	state := caseState{&model.Board{}, map[string]int{}, map[string]geom.Cell{}, map[string]Line{}}
	board := state.board
	if len(r.unread) > 0 {
		board.Line = r.unread[0].Number
	}
	for _, element := range r.Elements {
		if err := r.defineSides(state); err != nil {
			return nil, err
		}
		if err := r.readElement(state, element); err != nil {
			return nil, err
		}
	}
	if err := r.defineSides(state); err != nil || r.mode != readBoards {
		return board, err
	}
	if !r.HasGrid() {
		board.Content = sparse.NewBlank(geom.Size{Rows: state.getSide(0), Cols: state.getSide(1)}, r.ListPointNames())
	}
	for i, name := range r.ListPointNames() {
		point := state.points[name]
		if !board.Has(point) {
			return nil, state.fieldLines[name].WrapError(i18n.Errorf("%s: %w", name, board.Dimensions().OffBoard(point)))
		}
		board.Content = board.Content.(cells.NamedPointHolder).MoveNamedPoint(i, point)
	}
	return board, nil
}

// getSide returns the rows of the board, for axis 0, or its columns. It is 0 while that is unknown.
func (s caseState) getSide(axis int) int {
	return cmp.Or(s.counts[SizeField], s.counts[sideFields[axis]])
}

func (s caseState) evaluate(length Length) int { return length.Evaluate(s.counts[length.Field]) }

// GetMaxSide returns the limit on each side of a board.
func (l *Layout) GetMaxSide() int {
	if l.HasGrid() {
		return model.MaxGridCells
	}
	return model.MaxBlankSide
}

// defineSides sets each size field that is defined by a constant or by a field that has been read.
func (r *reader) defineSides(state caseState) error {
	for axis, side := range r.Sides {
		if _, isKnown := state.counts[side.Field]; !side.IsSet() || !isKnown && side.Field != "" {
			continue
		}
		length := state.evaluate(side)
		if length < 1 || length > r.GetMaxSide() {
			return model.AtLine(max(state.fieldLines[side.Field].Number, 1), i18n.Errorf("%s must be from %d to %d", side, 1, r.GetMaxSide()))
		}
		state.counts[sideFields[axis]] = length
		if r.Sides[0] == r.Sides[1] {
			state.counts[SizeField] = length
		}
	}
	return nil
}

func (r *reader) readElement(state caseState, element Element) error {
	switch element.Kind {
	case GridElement:
		return r.readGrids(state, element)
	case ListElement:
		if element.IsInline {
			return r.readInlineList(state, element)
		}
		return r.readList(state, element)
	case BlankElement:
		r.readBlankLine()
		return nil
	}
	return r.readScalars(state, element)
}

func (r *reader) readScalars(state caseState, element Element) error {
	line, values, err := r.readFields(element)
	if err != nil {
		return err
	}
	board := state.board
	for i, field := range element.Fields {
		name, integer := field.Name, values[i].Integer
		state.fieldLines[name] = line
		switch param := r.paramsByKey[name]; {
		case field.Type == model.RowField:
			state.points[name] = geom.Cell{Row: field.ToBoardCoordinate(integer), Col: state.points[name].Col}
		case field.Type == model.ColumnField:
			state.points[name] = geom.Cell{Row: state.points[name].Row, Col: field.ToBoardCoordinate(integer)}
		case field.LengthField != "" && len(values[i].Text) != state.counts[field.LengthField]:
			return line.WrapError(i18n.Errorf("%s has %d {move|moves}, but needs %d", name, len(values[i].Text), state.counts[field.LengthField]))
		case field.IsString():
			board.Values = board.Values.WithText(param, values[i].Text)
		case param != nil:
			board.Values = board.Values.With(param, integer)
		case IsSizeField(name) && (integer < 1 || integer > r.GetMaxSide()):
			return line.WrapError(i18n.Errorf("%s must be from %d to %d", name, 1, r.GetMaxSide()))
		case IsSizeField(name) && board.Content != nil && integer != r.GetCount(board, name):
			return line.WrapError(i18n.Errorf("%s is %d, but the grid above has %d", name, integer, r.GetCount(board, name)))
		default:
			state.counts[name] = integer
		}
	}
	return nil
}

// countUnsizedRows returns the number of rows of a grid whose input does not give it: the lines as wide as the first.
func (r *reader) countUnsizedRows(grid Element) int {
	rowCount, syntax := 1, r.Cells
	if grid.CellWidth > 0 {
		syntax = CellSyntax{}
	}
	endsAtBlank := r.EndsGridAtBlank()
	for ; rowCount < len(r.unread); rowCount++ {
		line := r.unread[rowCount]
		canBeRow := syntax.Tokens || syntax.SpaceIsCell || !line.hasSeveralWords()
		if !canBeRow || syntax.CountCells(line) != syntax.CountCells(r.unread[0]) || endsAtBlank && line.followsBlank {
			break
		}
	}
	return rowCount
}

// readGrids reads the one grid of element, or all those of a stack.
func (r *reader) readGrids(state caseState, element Element) error {
	gridCount := 1
	if element.IsStack {
		gridCount = state.evaluate(element.GetCountLength())
	}
	if gridCount < 1 || gridCount > model.MaxLayers {
		return state.fieldLines[element.CountField].WrapError(i18n.Errorf("the number of grids must be from %d to %d", 1, model.MaxLayers))
	}
	var layers []cells.Content
	for index := range gridCount {
		if element.BlankBefore {
			r.readBlankLine()
		}
		isFirst := index == 0 && element.Name == ""
		content, err := r.readGrid(state, element, isFirst)
		if err != nil {
			return err
		}
		if isFirst {
			state.board.Content = content
		} else {
			layers = append(layers, content)
		}
		if element.BlankAfter {
			r.readBlankLine()
		}
	}
	if element.HasLayersParam() {
		state.board.Values = state.board.Values.WithLayers(r.GetParam(element), layers)
	}
	return nil
}

// readGrid reads one grid of element. The first of a test case sets the size fields. The content is nil unless r reads boards.
func (r *reader) readGrid(state caseState, element Element, isFirst bool) (content cells.Content, err error) {
	rowCount, givenColumnCount := cmp.Or(element.FixedRowCount, state.getSide(0)), state.getSide(1)
	if !isFirst {
		rowCount, givenColumnCount = state.counts[model.RowsKey], state.counts[model.ColsKey]
	}
	if sides := element.Sides; sides[0].IsSet() {
		rowCount, givenColumnCount = state.evaluate(sides[0]), state.evaluate(sides[1])
		if err := model.CheckGridSize(geom.Size{Rows: rowCount, Cols: givenColumnCount}); err != nil {
			return nil, model.AtLine(max(r.lastLineNumber, 1), i18n.Errorf("%s: %w", element.Name, err))
		}
	} else if rowCount == 0 {
		rowCount = r.countUnsizedRows(element)
	}
	name := cmp.Or(element.Name, GridKeyword)
	if rowCount > len(r.unread) {
		return nil, r.newShortElementError(name, rowCount, len(r.unread))
	}
	rows := r.unread[:rowCount]
	r.unread, r.lastLineNumber = r.unread[rowCount:], rows[rowCount-1].Number
	for _, row := range rows {
		if r.addSpan(row, name); r.Cells.SpaceIsCell {
			r.whitespaceRoles[row.Number] = trailingSpacesMayBeData
		}
	}
	if element.CellWidth > 0 {
		if rows, err = separateCells(rows, element.CellWidth); err != nil {
			return nil, err
		}
	}
	columnCount := cmp.Or(givenColumnCount, r.Cells.CountCells(rows[0]))
	switch {
	case r.mode != readBoards:
		err = r.scanGrid(rows, columnCount)
	case isFirst:
		content, err = r.Grid.ParseRows(rows, givenColumnCount)
	default:
		content, err = r.parseLayer(rows, givenColumnCount)
	}
	if content != nil {
		columnCount = content.Dimensions().Cols
	}
	if isFirst {
		state.counts[model.RowsKey], state.counts[SizeField], state.counts[model.ColsKey] = rowCount, rowCount, columnCount
	}
	return content, err
}

func (r *reader) scanGrid(rows []Line, columnCount int) error {
	r.scanResult.Grids = append(r.scanResult.Grids, rows)
	if r.Cells.SpaceIsCell { // an editor may have trimmed or padded the rows
		return nil
	}
	for _, row := range rows {
		if cellCount := r.Cells.CountCells(row); cellCount != columnCount {
			return row.WrapError(i18n.Errorf("this row has %d {cell|cells}, but the board is %d wide", cellCount, columnCount))
		}
	}
	return nil
}

// readList reports a list that is cut short by the end of the input in preference to an invalid record.
func (r *reader) readList(state caseState, list Element) error {
	length := state.counts[list.CountField] + list.CountOffset
	if length < 0 {
		return state.fieldLines[list.CountField].WrapError(i18n.Errorf("%s is too small to count a list", list.CountField))
	}
	builder, record := model.NewRecordsBuilder(list.Fields, min(length, len(r.unread))), make([]model.FieldValue, len(list.Fields))
	var recordErr error
	for index := 0; list.UntilEnd || index < length; index++ {
		line, found := r.readLine(list)
		if !found && list.UntilEnd {
			break
		}
		if !found {
			return r.newShortElementError(list.FormatFields(), length, index)
		}
		if recordErr == nil {
			if recordErr = list.parseRecord(line, record); recordErr == nil {
				r.addFieldSpans(line, list)
				builder.Append(record)
			}
		}
	}
	if recordErr != nil {
		return recordErr
	}
	state.board.Values = state.board.Values.WithRecords(r.paramsByKey[list.GetKey()], builder.Build())
	return nil
}

// readInlineList reads a list that is on one line. That of an empty list is empty.
func (r *reader) readInlineList(state caseState, list Element) error {
	length, line := state.counts[list.CountField]+list.CountOffset, Line{}
	if length < 0 {
		return state.fieldLines[list.CountField].WrapError(i18n.Errorf("%s is too small to count a list", list.CountField))
	}
	if length == 0 {
		r.readBlankLine()
	} else if next, found := r.readLine(list); found {
		line = next
	} else {
		return r.newMissingLineError(list.FormatFields())
	}
	if wordCount := line.countWords(); wordCount != length {
		return line.WrapError(i18n.Errorf("expected %d {value|values} of %s, found %d", length, list.FormatFields(), wordCount))
	}
	builder, record := model.NewRecordsBuilder(list.Fields, length), make([]model.FieldValue, 1)
	for word := range strings.FieldsSeq(line.Trimmed) {
		if err := parseFields(Line{Number: line.Number, Raw: word}, list.Fields, record); err != nil {
			return err
		}
		builder.Append(record)
	}
	if length > 0 {
		r.addSpan(line, list.Fields[0].String())
	}
	state.board.Values = state.board.Values.WithRecords(r.GetParam(list), builder.Build())
	return nil
}
