// Package tomlfile reads and writes puzzle files and the settings file.
package tomlfile

import (
	"context"
	"slices"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
)

// Format is the newest version of the puzzle file.
const Format = 3

// Decode reads a puzzle file from UTF-8 text.
func Decode(ctx context.Context, data []byte, kinds model.Kinds) (*model.Document, error) {
	top, err := readTOML(data)
	if err != nil {
		return nil, err
	}
	problem := decodeProblem(top, kinds)
	title, tables := top.text("title"), top.list("board")
	top.fail("", model.CheckBoardCount(len(tables)))
	if len(tables) == 0 {
		top.fail("", i18n.Errorf("the file has no [[board]]"))
	}
	if top.err != nil {
		return nil, top.err
	}
	keys, format := boardKeys(problem.Kind), 1
	if top.has("format") {
		format = top.Number("format", Format)
	}
	boards, err := task.ParallelMap(ctx, len(tables), func(_ context.Context, i int) (*model.Board, error) {
		var board *model.Board
		if isRawTable(tables[i], problem.Kind) {
			board = decodeRawInput(tables[i], problem.Kind)
		} else {
			tables[i].allowOnly(keys...)
			board = decodeBoard(tables[i], problem, format)
		}
		decodeHeader(tables[i], problem, board)
		return board, tables[i].err
	})
	return &model.Document{Problem: problem, Title: title, Comments: top.commentLines(), Boards: boards}, err
}

// decodeProblem reads all that stands above the boards. It returns nil if the table then has a fault.
func decodeProblem(top *table, kinds model.Kinds) *model.Problem {
	// The format comes first: a newer file is likely to have keys that this release does not know.
	if top.has("format") {
		if format := top.Number("format", model.MaxNumber); format > Format {
			top.fail("format", i18n.Errorf("format %d is newer than this Boardlab, which reads format %d", format, Format))
		}
	}
	top.allowOnly("format", "kind", "title", "problem", "rules", "limits", "judge", "programs", "statement", "package", "file", "group", "solution", "board")
	top.Require("kind")
	kind, err := kinds.FindByName(top.text("kind"))
	if err != nil && len(kinds) == 1 {
		err = i18n.Errorf("the file's kind is %q, and not %s", top.text("kind"), kinds[0].Name)
	}
	top.fail("kind", err)
	if top.err == nil && kind.HasEditableFormat() {
		kind = decodeDescription(top, kind.FormatEditor)
	} else if top.err == nil && top.has("problem") && !hasOnlyConstraints(top) {
		top.fail("problem", i18n.Errorf("%s has a fixed input format, and takes no [problem]", kind.GetDisplayName()))
	}
	if top.err != nil {
		return nil
	}
	return kind.Problem(decodeConfig(top, kind))
}

func boardKeys(kind *model.Kind) []string {
	keys := slices.Concat(CommonKeys()[:2], keysOf(kind.Values), kind.Keys(), CommonKeys()[2:])
	if kind.PreservesInput {
		keys = append(keys, model.VerbatimKey)
	}
	return keys
}

// CommonKeys lists the keys that a board of any kind can have.
func CommonKeys() []string {
	keys := []string{"name", "notes", "test", "group", "draft", "output", "output_for", "recipe", "recipe_for", testConfigKey, boardIDKey, expansionKey}
	return append(keys, lessonKeys()...)
}

func keysOf(params []*model.Param) (keys []string) {
	for _, param := range params {
		keys = append(keys, param.Key)
	}
	return keys
}

func decodeBoard(t *table, problem *model.Problem, format int) *model.Board {
	board := &model.Board{Content: problem.Kind.Read(t)}
	for _, param := range problem.Kind.Values {
		if param.Type != model.ListValue && param.Type != model.LayersValue {
			t.Require(param.Key)
		}
		if param.Type == model.IntegerValue {
			board.Values = board.Values.With(param, t.value(param))
			continue
		}
		t.Scan(param.Key, func(written []byte) error {
			isCollapsed := param.KeepsWhitespace && format < spacingFormat
			if param.Type == model.ListValue && !isCollapsed {
				records, err := param.ParseRecords(string(written))
				if err == nil {
					board.Values = board.Values.WithRecords(param, records)
				}
				return err
			}
			if param.Type == model.LayersValue {
				layers, err := param.ParseLayers(string(written))
				board.Values = board.Values.WithLayers(param, layers)
				return err
			}
			text, err := param.Parse(string(written))
			if isCollapsed {
				text = collapseWhitespace(param, text)
			}
			board.Values = board.Values.WithText(param, text)
			return err
		})
	}
	decodeVerbatimInput(t, problem.Kind, board)
	return board
}

func decodeHeader(t *table, problem *model.Problem, board *model.Board) {
	board.Name, board.Notes, board.Test, board.Draft = t.text("name"), t.text("notes"), t.text("test"), t.text("draft")
	board.Comments, board.Line = t.commentLines(), t.line
	board.ExpectedOutput = model.StoredText{Text: t.text("output"), InputChecksum: t.text("output_for")}
	board.Recipe = model.StoredText{Text: t.text("recipe"), InputChecksum: t.text("recipe_for")}
	decodeLesson(t, problem, board)
	decodeTestConfig(t, problem, board)
	decodeExpansion(t, board)
}
