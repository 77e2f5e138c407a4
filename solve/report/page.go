package report

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"boardlab/model/cells"
	"boardlab/model/export"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/solve/judge"
	"boardlab/solve/programs"
)

//go:embed head.html
var head string

// Picture plans the drawing of what went wrong in a run.
func Picture(ctx context.Context, format *export.Format, result judge.Result) (export.Plan, error) {
	board := result.Test.AsDocument().SelectBoards(0)
	side := board.Boards[0].Dimensions()
	const roomy = 40
	return format.Plan(ctx, &export.Request{
		Document: board, Algorithm: board.Problem.RuleSet.GetDefaultAlgorithm(), Content: export.Solution, Scene: new(result.Shown()),
		Compact: max(side.Rows, side.Cols) > roomy && cells.Supports[cells.Foldable](board.Boards[0].Content),
	})
}

// document escapes every text that it is given. html/template would slow the start of every command.
type document struct{ bytes.Buffer }

func (d *document) add(layout string, texts ...string) {
	for _, text := range texts {
		before, after, _ := strings.Cut(layout, "%s")
		d.WriteString(before + html.EscapeString(picture.Printable(text)))
		layout = after
	}
	d.WriteString(layout + "\n")
}

func page(ctx context.Context, set *programs.Set, sheet judge.Scoreboard, r judge.Report) []byte {
	var d document
	d.WriteString(head)
	title := r.Name
	if len(sheet.Tests) > 0 {
		title = i18n.T("%s: %s", cmp.Or(sheet.Tests[0].Title, sheet.Tests[0].Problem.Kind.Title.String()), title)
	}
	d.add(`<title>%s</title><h1>%s</h1><h2 class="%s">%s</h2>`, title, title, r.Verdict().Code(), i18n.T("Score %v: %v", sheet.Score(r), r.Verdict()))
	for _, group := range sheet.Subtasks {
		d.add("<p>%s</p>", i18n.T("%s: %s", group.Name, fmt.Sprintf("%v / %v", r.ScoreIn(group), group.Score)))
	}
	for _, line := range sheet.Summary(r) {
		d.add("<p>%s</p>", line)
	}
	if r.BuildError != "" {
		d.add("<pre>%s</pre>", r.BuildError)
		return d.Bytes()
	}
	if failed := cmp.Or(r.MinimalFailure, r.Failure()); failed != nil {
		d.addFailure(ctx, *failed, findFault(ctx, set, r, *failed))
	}
	d.add("<h2>%s</h2><table>", i18n.T("Tests"))
	for _, result := range r.Results {
		d.add(`<tr><td>%s<td class="%s">%s`, result.Test.GetName(), result.Status.Code(), result.String())
	}
	d.add("</table>")
	return d.Bytes()
}

// addFailure leaves out the picture of a board that is too large for one.
func (d *document) addFailure(ctx context.Context, failed judge.Result, found *fault) {
	const mostInput, mostDrawn = 1 << 20, 4000
	input, _ := failed.Test.FormatInput() // it has been run
	d.add("<h2>%s</h2>", i18n.T("A board on which it fails"))
	if found != nil {
		d.add("<p>%s</p><pre>%s</pre>", found.sentence, found.code)
		failed = found.result
	}
	if len(input) < mostDrawn && !failed.Test.IsRaw() {
		var svg bytes.Buffer
		if plan, err := Picture(ctx, export.SVG, failed); err == nil && plan.Encode(ctx, &svg) == nil {
			d.add(`<img alt="%s" src="data:image/svg+xml;base64,%s">`, failed.String(), base64.StdEncoding.EncodeToString(svg.Bytes()))
		}
	}
	d.add("<section>")
	for _, part := range [][2]string{
		{i18n.T("Input"), i18n.Shortened(string(input), mostInput)}, {i18n.T("Your output"), failed.Output},
		{i18n.T("The right output"), failed.Expected}, {i18n.T("Standard error:"), failed.Stderr},
	} {
		if part[1] != "" {
			d.add("<div><h3>%s</h3><pre>%s</pre></div>", part[0], part[1])
		}
	}
	d.add("</section>")
}
