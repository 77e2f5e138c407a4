package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/expand"
	"boardlab/solve/generate"
)

// findExpansionMode returns the mode that --shape names, if it names one.
func (cmd *genCommand) findExpansionMode() (mode model.ExpansionMode, found bool) {
	index := slices.Index(i18n.ListOptionNames(model.ExpansionModes), strings.ToLower(cmd.Shape))
	return model.ExpansionMode(index), index >= 0
}

// checkExpansionFlags refuses the flags that do not go with --shape.
func (cmd *genCommand) checkExpansionFlags(c *call) error {
	mode, isExpansion := cmd.findExpansionMode()
	if err := c.refuseUnless(isExpansion, i18n.T("for the shapes %s", "repeat, tile, mirror, scale"), "board"); err != nil {
		return err
	}
	if err := c.refuseUnless(isExpansion && mode.HasBands(), i18n.T("for the shapes %s", "repeat, mirror"), "repeat-rows", "repeat-cols"); err != nil {
		return err
	}
	if isExpansion && cmd.Like == "" {
		return i18n.Errorf("the shape %s needs --like FILE, with the board to expand", mode)
	}
	return c.refuseUnless(!isExpansion, i18n.T("for random shapes"), "count", "seed")
}

// newExpansion returns the expansion that the flags and batch ask for.
func (cmd *genCommand) newExpansion(c *call, batch generate.Batch, mode model.ExpansionMode) (model.Expansion, error) {
	expansion := model.Expansion{Mode: mode, RowBand: model.Range(cmd.RepeatRows), ColBand: model.Range(cmd.RepeatCols)}
	for _, flag := range []struct {
		name  string
		value span
	}{{"rows", cmd.Rows}, {"cols", cmd.Cols}, {"repeat-rows", cmd.RepeatRows}, {"repeat-cols", cmd.RepeatCols}} {
		if c.given(flag.name) && flag.value.Min < 1 {
			return expansion, i18n.Errorf("--%s must be at least 1", flag.name)
		}
	}
	if cmd.Rows.Min != cmd.Rows.Max || cmd.Cols.Min != cmd.Cols.Max {
		return expansion, i18n.Errorf("the shape %s takes one number for %s, and not a range", mode, "--rows, --cols")
	}
	if c.given("rows") {
		expansion.Size.Rows = cmd.Rows.Min
	}
	if c.given("cols") {
		expansion.Size.Cols = cmd.Cols.Min
	}
	params := model.FilterIntegerParams(batch.Like.Problem.Kind.Values)
	for _, key := range slices.Sorted(maps.Keys(batch.Asked)) {
		index, value := slices.IndexFunc(params, func(p *model.Param) bool { return p.Key == key }), batch.Asked[key]
		if index < 0 {
			return expansion, i18n.Errorf("%s follows from the board that is expanded, and cannot be set", key)
		}
		if value.Min != value.Max {
			return expansion, i18n.Errorf("the shape %s takes one number for %s, and not a range", mode, key)
		}
		if err := params[index].Check(value.Min); err != nil {
			return expansion, err
		}
		expansion.Values = expansion.Values.With(params[index], value.Min)
	}
	return expansion, nil
}

// expandBoard returns the board that --board names, expanded.
func (cmd *genCommand) expandBoard(c *call, batch generate.Batch, mode model.ExpansionMode) ([]*model.Board, error) {
	like := batch.Like
	if !c.given("board") && len(like.Boards) > 1 {
		return nil, i18n.Errorf("the file has %d boards; choose the one to expand with --board N", len(like.Boards))
	}
	if cmd.Board < 1 || cmd.Board > len(like.Boards) {
		return nil, i18n.Errorf("there is no board %d; the file has %d", cmd.Board, len(like.Boards))
	}
	expansion, err := cmd.newExpansion(c, batch, mode)
	if err != nil {
		return nil, err
	}
	result, err := expand.ForDocument(like, batch.Subtask).Expand(c.ctx, like.Boards[cmd.Board-1], expansion)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd.Like, like.WrapWithBoard(cmd.Board-1, err))
	}
	c.note(cmd.Out, result.ListNotes())
	result.Board.Name = expand.NameResult(like, cmd.Board-1, mode)
	return []*model.Board{result.Board}, nil
}
