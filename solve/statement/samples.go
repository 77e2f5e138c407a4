package statement

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/export"
	"boardlab/model/i18n"
	"boardlab/model/markdown"
	"boardlab/model/picture"
)

type sample struct {
	input, answer string
	figures       []string
}

// addSamples adds nothing if the author's text has a section of samples, or the input and the answer of the first.
func (s *Statement) addSamples(ctx context.Context, d draft, tests []*model.TestCase) error {
	if d.text.has(sampleSection) {
		return nil
	}
	for _, test := range tests {
		if !strings.EqualFold(test.GetSubtask(), model.SampleSubtask) {
			continue
		}
		input, err := test.FormatInput()
		if err != nil {
			return err
		}
		answer, err := test.WithOutput(d.document.Problem.Judge.Output).Answer(ctx)
		if err != nil && !errors.Is(err, model.ErrNoProgram) {
			return err
		}
		if s.samples == nil && d.text.hasCode(string(input)) && d.text.hasCode(string(answer)) {
			return nil
		}
		added := sample{input: string(input), answer: string(answer)}
		if !test.IsRaw() && (!d.isImported || strings.Contains(d.imported.source, "sample-1")) {
			added.figures = s.drawFigures(ctx, test, len(s.samples)+1)
		}
		s.samples = append(s.samples, added)
	}
	return nil
}

// drawFigures makes a figure of each of a sample's first boards, unless it would be too large to read or the body
// already shows an image of that name.
func (s *Statement) drawFigures(ctx context.Context, test *model.TestCase, number int) (names []string) {
	const maxBoardCount, maxSide = 4, 60
	shown := markdown.ListImages(s.body)
	for index, board := range test.Boards[:min(len(test.Boards), maxBoardCount)] {
		label, caption := fmt.Sprint(number), i18n.N("Sample %d", number)
		if len(test.Boards) > 1 {
			label, caption = fmt.Sprint(number, "-", index+1), i18n.N("Sample %d, case %d", number, index+1)
		}
		if s.isForeign {
			caption = i18n.Plain(strings.TrimSpace(s.vocabulary.getWord(sampleSection) + " " + label))
		}
		name := "sample-" + label + ".png"
		if slices.ContainsFunc(shown, func(image *markdown.ImageReference) bool {
			return strings.EqualFold(getPortableStem(image.Target, isASCIILetter), "sample-"+label)
		}) {
			continue
		}
		bare := &model.Board{Name: caption.In(s.Language), Values: board.Values, Content: board.Content}
		r := &export.Request{Document: test.Problem.Kind.NewDocument(bare), Algorithm: test.Problem.RuleSet.GetDefaultAlgorithm()}
		r.Compact = max(board.Area().Rows(), board.Area().Cols()) > maxSide
		if size := picture.NewBoardLayout(r.Document.Problem.Kind, board, 0, r.Compact).Size(); max(size.X, size.Y) > maxSide {
			continue
		}
		if plan, err := export.SVG.Plan(ctx, r); err == nil {
			names, s.Figures[name], s.pages[name] = append(names, name), plan.Pages[0], plan.Pages[0]
		}
	}
	return names
}

// getSampleHeadings returns the headings of the input and the output of a sample.
func (s *Statement) getSampleHeadings(number int) (input, output string) {
	if !s.isForeign {
		return i18n.N("Sample input %d", number).In(s.Language), i18n.N("Sample output %d", number).In(s.Language)
	}
	if s.vocabulary.code == "" {
		return fmt.Sprint(number, ".in"), fmt.Sprint(number, ".out")
	}
	prefix := fmt.Sprintf("%s %d: ", s.vocabulary.getWord(sampleSection), number)
	return prefix + s.vocabulary.getWord(inputSection), prefix + s.vocabulary.getWord(outputSection)
}

func (sa sample) formatFigures(prefix string) (text string) {
	for _, name := range sa.figures {
		text += "\n![](" + prefix + name + ")\n"
	}
	return text
}
