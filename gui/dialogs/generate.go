package dialogs

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"boardlab/gui/editor/work"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/solve/generate"
)

// NewGenerateDialog generates a batch of boards, with a live preview of the first. If arguments is not empty, it supplies the
// initial values, and the new boards replace those generated from it. It fails if arguments is invalid.
func NewGenerateDialog(c *Controller, arguments string) (*widgets.Modal, error) {
	e, p := c.Editor, c.Editor.Doc.GetWithPrograms()
	c.lastSeed++ // each dialog starts with a different seed
	batch := generate.Batch{Like: p, Generator: p.Problem.RuleSet.Generators[0], Count: 1, Seed: uint64(c.lastSeed)}
	if arguments != "" {
		var err error
		batch, err = generate.ParseBatch(p, arguments)
		if err != nil {
			return nil, err
		}
		batch.Subtask = e.Doc.Board().Subtask
	}
	m := c.NewModal()
	f, description := m.NewForm(), widgets.NewParagraph("")
	var names []string
	for _, generator := range p.Problem.RuleSet.Generators {
		names = append(names, generator.Title.String())
	}
	shape := c.NewSelect(names, func(i int) {
		batch.Generator = p.Problem.RuleSet.Generators[i]
		c.RequestUpdate()
	})
	shape.SetInitialIndex(slices.Index(p.Problem.RuleSet.Generators, batch.Generator))
	f.AddField(i18n.T("Shape"), shape)
	subtaskNames := append([]string{""}, p.Problem.ListSubtaskNames()...)
	subtask := c.NewSelect(append([]string{i18n.T("(the first that fits)")}, subtaskNames[1:]...), func(i int) {
		batch.Subtask = subtaskNames[i]
		c.RequestUpdate()
	})
	subtask.SetInitialIndex(max(slices.Index(subtaskNames, batch.Subtask), 0))
	f.AddFieldWhen(i18n.T("Subtask"), subtask, func() bool { return len(p.Problem.Subtasks) > 0 })
	var fields []*widgets.Entry
	addEntry := func(label, text string) *widgets.Entry {
		field := f.AddEntry(label, text)
		field.OnChanged, fields = func(string) { c.RequestUpdate() }, append(fields, field)
		return field
	}
	rangeEntries, currentSize := map[string]*widgets.Entry{}, e.Doc.Board().Dimensions()
	addRangeEntry := func(key, label string) {
		text := ""
		if r, isSet := batch.Asked[key]; isSet {
			text = r.FormatRange()
		}
		rangeEntries[key] = addEntry(label, text)
		rangeEntries[key].PlaceHolder = i18n.T("automatic")
	}
	addRangeEntry(model.RowsKey, i18n.T("Rows"))
	addRangeEntry(model.ColsKey, i18n.T("Columns"))
	c.Watch(func() geom.Size { return batch.UsualSize(currentSize) }, func(size geom.Size) {
		rangeEntries[model.RowsKey].SetPlaceHolder(i18n.T("%d, or like 5-10", size.Rows))
		rangeEntries[model.ColsKey].SetPlaceHolder(strconv.Itoa(size.Cols))
	})
	for _, param := range p.Problem.Kind.RecipeParams() {
		addRangeEntry(param.Key, param.Label.String())
		if param.Suits == nil && !param.Open {
			rangeEntries[param.Key].PlaceHolder = strconv.Itoa(model.GeneratorArgs{Limits: p.Problem.GetAllowedRanges()}.Of(param))
		}
	}
	count, seed := addEntry(i18n.T("Boards"), strconv.Itoa(batch.Count)), addEntry(i18n.T("Seed"), strconv.FormatUint(batch.Seed, 10))
	parseFields := func() error {
		numbers, err := parseNumbers(count, seed)
		if err != nil {
			return err
		}
		batch.Count, batch.Seed, batch.Asked = numbers[0], uint64(numbers[1]), generate.NewSizeLimits(batch.UsualSize(currentSize))
		for _, key := range slices.Sorted(maps.Keys(rangeEntries)) {
			if typed := strings.TrimSpace(rangeEntries[key].Text); typed != "" {
				if batch.Asked[key], err = model.ParseRange(typed); err != nil {
					return err
				}
			}
		}
		if p.Problem.Kind.Square && rangeEntries[model.ColsKey].Text == "" {
			batch.Asked[model.ColsKey] = batch.Asked[model.RowsKey]
		}
		return nil
	}

	type key struct {
		shape         *model.Generator
		typed         string
		availableSize picture.Point
	}
	var previewImage work.Lazy[key, *image.RGBA]
	getError := func() error {
		if err := parseFields(); err != nil {
			return err
		}
		return previewImage.Err()
	}
	preview := c.NewPreview(fyne.NewSize(400, m.FitHeight(380, 130)), func(availableSize picture.Point) *image.RGBA {
		if parseFields() != nil {
			return nil
		}
		first, palette, typed := batch, c.GetPalette(), batch.Subtask
		for _, field := range fields {
			typed += field.Text + "\n"
		}
		first.Count = min(batch.Count, 1)
		image, _ := previewImage.Get(e.Run, key{batch.Generator, typed, availableSize}, func(ctx context.Context) (*image.RGBA, error) {
			return renderFirstBoard(ctx, first, availableSize, palette)
		})
		return image
	}, func() bool { return getError() != nil })
	errorLabel := widgets.NewErrorLabel()
	c.Watch(func() string { return i18n.ErrorText(getError()) }, errorLabel.SetText)
	c.Watch(func() *model.Generator { return batch.Generator }, func(g *model.Generator) { description.SetText(g.About.String()) })
	m.OnClose = previewImage.Cancel
	buttonLabel := i18n.T("Add")
	if arguments != "" {
		buttonLabel = i18n.T("Replace")
	}
	add := m.AddClosingButton(buttonLabel, func() {
		if parseFields() == nil {
			e.Workshop.Generate(batch, arguments)
		}
	})
	c.Watch(func() bool { return getError() == nil }, func(isValid bool) { widgets.SetEnabled(add, isValid) })
	return m.SetContent(i18n.T("Generate boards"), 740, widgets.NewRow(widgets.WithWidth(320, container.NewVBox(
		widgets.WithSize(0, m.FitHeight(f.MinSize().Height, 250), container.NewVScroll(f.Container)),
		widgets.WithSize(0, 48, description), widgets.WithSize(0, 66, errorLabel))), preview, nil), shape), nil
}

func renderFirstBoard(ctx context.Context, batch generate.Batch, availableSize picture.Point, palette *picture.Theme) (*image.RGBA, error) {
	boards, err := batch.Generate(ctx)
	if err != nil {
		return nil, err
	}
	solution, err := batch.Like.Problem.RuleSet.GetDefaultAlgorithm().Solve(ctx, boards[0])
	if errors.Is(err, model.ErrNoProgram) {
		solution = model.PlainSolution{Scene: scene.Scene{Content: boards[0].Content}}
	} else if err != nil {
		return nil, err
	}
	return picture.Page{Size: availableSize, Background: palette.Background, Draw: func(canvas picture.Canvas) {
		scene := solution.Overview()
		if violations := batch.Like.Problem.Check(boards[0]); violations != nil {
			scene.Message += "\n" + violations[0].Message
		}
		widgets.DrawCaptionedScene(canvas, picture.Box{Max: availableSize}, batch.Like.Problem.Kind, boards[0], palette, scene, availableSize.Y/32)
	}}.Render(picture.NewPixels(1, 1)), nil
}

// ShowGenerateDialog shows NewGenerateDialog once the file's programs are allowed to run.
func (c *Controller) ShowGenerateDialog(arguments string) {
	c.RequirePrograms(func() {
		m, err := NewGenerateDialog(c, arguments)
		if err != nil {
			c.ReportError(err)
			return
		}
		m.Show()
	})
}
