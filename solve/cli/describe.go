package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
	"boardlab/model/picture"
)

type describeCommand struct {
	File string `arg:"" help:"The puzzle or input file, or a directory or an archive of tests."`
	JSON bool   `help:"Print JSON, with the size and the contents of each board."`
	reading
}

type descriptionJSON struct {
	InputFormat  string             `json:"input_format"`
	Assumptions  []string           `json:"assumptions"`
	Alternatives []string           `json:"alternatives"`
	Boards       []boardSummaryJSON `json:"boards"`
}

type boardSummaryJSON struct {
	Rows           int `json:"rows"`
	Cols           int `json:"cols"`
	LayerCount     int `json:"layer_count"`
	PointCount     int `json:"point_count"`
	RectangleCount int `json:"rectangle_count"`
}

func (cmd *describeCommand) Run(c *call) error {
	cmd.checksAnswersOnUse, cmd.printsAssumptions = true, true
	in, err := cmd.read(c, cmd.File)
	if err != nil {
		return err
	}
	description := describeDocument(in.Document, in.Reading)
	if cmd.JSON {
		encoder := json.NewEncoder(c.Out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(description)
	}
	switch kind := in.Problem.Kind; {
	case !kind.HasEditableFormat():
		fmt.Fprintln(c.Out, i18n.T("%s has a fixed input format", kind.GetDisplayName()))
	case description.InputFormat == "":
		fmt.Fprintln(c.Out, i18n.T("Every test is a raw test, without a board."))
	}
	fmt.Fprint(c.Out, description.InputFormat)
	printSection := func(heading string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(c.Out, "\n%s\n", heading)
		}
		for _, item := range items {
			fmt.Fprintln(c.Out, "-", picture.OneLine(strings.ReplaceAll(strings.TrimSpace(item), "\n", " / ")))
		}
	}
	printSection(i18n.T("Assumptions:"), description.Assumptions)
	printSection(i18n.T("Other input formats that fit:"), description.Alternatives)
	return nil
}

// describeDocument summarises document. inference is nil if its input format was not inferred.
func describeDocument(document *model.Document, inference *model.InferenceResult) descriptionJSON {
	kind := document.Problem.Kind
	description := descriptionJSON{Assumptions: []string{}, Alternatives: []string{}}
	for _, board := range document.Boards {
		description.Boards = append(description.Boards, summarizeBoard(kind, board))
		if !board.IsRaw() {
			description.InputFormat = kind.InputFormat.Input
		}
	}
	if inference != nil {
		description.Assumptions = append(description.Assumptions, inference.Guesses...)
		for _, alternative := range inference.Alternatives {
			description.Alternatives = append(description.Alternatives, alternative.Kind.InputFormat.Input)
		}
	}
	return description
}

func summarizeBoard(kind *model.Kind, board *model.Board) boardSummaryJSON {
	if board.IsRaw() {
		return boardSummaryJSON{}
	}
	size, shapes := board.Dimensions(), kind.GetShapes(board)
	summary := boardSummaryJSON{Rows: size.Rows, Cols: size.Cols, LayerCount: len(shapes.Layers)}
	if kind.Geometry == nil && cells.Supports[cells.Paintable](board.Content) {
		summary.LayerCount = 1
	}
	for _, list := range shapes.Lists {
		for recordIndex := range list.Records.Len() {
			for _, figure := range list.Figures {
				if _, _, found := list.Records.GetEnds(recordIndex, &figure); !found {
					continue
				}
				if figure.Kind == model.PointFigure {
					summary.PointCount++
				} else {
					summary.RectangleCount++
				}
				break
			}
		}
	}
	return summary
}
