package tomlfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"boardlab/model"
	"boardlab/model/i18n"
)

// Encode returns a puzzle as TOML, in the oldest format that can hold it. It refuses one that could not be opened again.
func Encode(p *model.Document) ([]byte, error) {
	if err := model.CheckBoardCount(len(p.Boards)); err != nil {
		return nil, err
	}
	config, format := appendConfig(nil, p.Problem), getConfigFormat(p.Problem)
	if config == nil && !slices.ContainsFunc(p.Boards, func(b *model.Board) bool {
		return b.Test != "" || b.Subtask != "" || b.Draft != "" || b.Recipe.Text != "" || b.IsTaught()
	}) {
		format = 1
	}
	format = max(format, p.Problem.Kind.MinFileFormat)
	verbatimInputs := collectVerbatimInputs(p)
	if len(verbatimInputs) > 0 || needsSpacingFormat(p) {
		format = max(format, spacingFormat)
	}
	if slices.ContainsFunc(p.Boards, (*model.Board).IsRaw) {
		format = max(format, rawFormat)
	}
	if slices.ContainsFunc(p.Boards, func(b *model.Board) bool { return b.TestConfig != nil }) {
		format = max(format, scoringFormat)
	}
	if slices.ContainsFunc(p.Boards, hasExpansionKeys) {
		format = max(format, expansionFormat)
	}
	if slices.ContainsFunc(p.Boards, hasTraceConfig) {
		format = max(format, traceFormat)
	}
	out := append(appendText(appendHead(appendComments(nil, p.Comments), format, p.Problem.Kind), "title", p.Title), config...)
	answered := stillAnswered(p)
	for i, board := range p.Boards {
		out = reserveForRemainingBoards(out, i, len(p.Boards))
		out = appendText(appendBoard(out, p.Problem.Kind, board), model.VerbatimKey, verbatimInputs[board])
		if answered[board] {
			out = appendText(appendText(out, "output", board.ExpectedOutput.Text), "output_for", board.ExpectedOutput.InputChecksum)
		}
		if err := model.CheckFileSize(int64(len(out))); err != nil {
			return nil, i18n.Errorf("the file would be %w", err)
		}
	}
	return out, nil
}

// stillAnswered returns the boards whose tests are as they were when their answers came.
func stillAnswered(p *model.Document) map[*model.Board]bool {
	if !slices.ContainsFunc(p.Boards, func(b *model.Board) bool { return b.ExpectedOutput.InputChecksum != "" }) {
		return nil
	}
	answered := map[*model.Board]bool{}
	for _, test := range p.Tests() {
		_, answered[test.Boards[0]] = p.Problem.Kind.GetStoredAnswer(test.Boards)
	}
	return answered
}

func appendHead(out []byte, format int, kind *model.Kind) []byte {
	return fmt.Appendf(out, "format = %d\nkind = %q\n", format, kind.Name)
}

func appendBoard(out []byte, kind *model.Kind, board *model.Board) []byte {
	out = append(appendComments(append(out, '\n'), board.Comments), "[[board]]\n"...)
	for _, key := range [][2]string{{"name", board.Name}, {"group", board.Subtask}, {"test", board.Test}, {"notes", board.Notes}, {"draft", board.Draft},
		{"recipe", board.Recipe.Text}, {"recipe_for", board.Recipe.InputChecksum}} {
		out = appendText(out, key[0], key[1])
	}
	out = appendLesson(appendExpansion(appendTestConfig(out, board.TestConfig), board), board)
	if board.IsRaw() {
		return appendRawInput(out, *board.RawInput)
	}
	for _, param := range kind.Values {
		if param.Type == model.IntegerValue {
			out = fmt.Appendf(out, "%s = %s\n", param.Key, board.Values.Text(param))
		} else if param.Type == model.StringValue && board.Values.Text(param) == "" {
			out = fmt.Appendf(out, "%s = \"\"\n", param.Key) // the key is required
		} else {
			out = appendText(out, param.Key, board.Values.Text(param))
		}
	}
	return kind.Write(out, board.Content)
}

func appendComments(out []byte, comments string) []byte {
	if comments == "" {
		return out
	}
	return append(append(out, comments...), '\n')
}

func appendText(out []byte, key, value string) []byte {
	if value == "" {
		return out
	}
	value = strings.ToValidUTF8(value, "\uFFFD")
	needsEscape := func(r rune) bool { return r != '\n' && unicode.IsControl(r) }
	if strings.Contains(value, "\n") && !strings.Contains(value, "''") && !strings.HasSuffix(value, "'") &&
		!strings.ContainsFunc(value, needsEscape) {
		return fmt.Appendf(out, "%s = '''\n%s'''\n", key, value)
	}
	line, _ := toml.Marshal(map[string]string{key: value}) // every string can be encoded
	return append(out, line...)
}

// reserveForRemainingBoards grows a large out once, by extrapolation from the boards written so far. Growing it step by
// step would hold several copies of the file in memory.
func reserveForRemainingBoards(out []byte, writtenCount, boardCount int) []byte {
	const minLargeBytes = 4 << 20
	if writtenCount == 0 || len(out) < minLargeBytes || cap(out)-len(out) > len(out)/writtenCount {
		return out
	}
	return slices.Grow(out, min(len(out)/writtenCount*(boardCount-writtenCount)*11/10, model.MaxFileBytes))
}
