package custom

import (
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/schema"
)

// nameConstraints names the constraints that are not on a field of the input, for the statement.
func (p *problem) nameConstraints() map[string]model.Quantity {
	var rows, columns, area string
	if p.HasScalarField(schema.SizeField) {
		rows = model.FormatSymbol(schema.SizeField)
		columns, area = rows, rows+"^2"
	} else if p.HasScalarField(model.RowsKey) && p.HasScalarField(model.ColsKey) {
		rows, columns = model.FormatSymbol(model.RowsKey), model.FormatSymbol(model.ColsKey)
		area = rows + ` \cdot ` + columns
	}
	quantities := model.NewSideQuantities(rows, columns)
	quantities[areaKey] = model.Quantity{Symbol: area, Meaning: i18n.N("the number of cells")}
	quantities[cellsKey] = model.Quantity{Meaning: i18n.N("the value of each cell")}
	var wallSymbols []string
	for _, piece := range p.walls() {
		wallSymbols = append(wallSymbols, model.FormatCodeSpan(p.listed[piece].Token))
	}
	walls := strings.Join(wallSymbols, " ")
	addCount := func(key string, meaning, ifZero i18n.Phrase) {
		quantities[key] = model.Quantity{Meaning: meaning, Sentences: map[int]i18n.Phrase{0: ifZero}}
	}
	addCount(gapsKey, i18n.N("the number of border cells that are not walls (%s)", walls), i18n.N("Every cell on the border is a wall (%s).", walls))
	addCount(endsKey, i18n.N("the number of walls (%s) among the top left and bottom right cells", walls),
		i18n.N("The top left and bottom right cells are not walls (%s).", walls))
	addCount(buriedKey, i18n.N("the number of given positions that are on a wall (%s)", walls), i18n.N("No given position is on a wall (%s).", walls))
	addCount(sharedKey, i18n.N("the number of given positions that repeat an earlier one"), i18n.N("The given positions are all different."))
	for key := range quantities { // a field of the input may have the same name
		if !slices.ContainsFunc(p.kind.Limits, func(constraint *model.Constraint) bool { return constraint.Key == key }) {
			delete(quantities, key)
		}
	}
	for piece := range min(len(p.listed), mostCounted) {
		symbol := model.FormatCodeSpan(p.listed[piece].Token)
		quantities[p.keyOf(piece)] = model.Quantity{Meaning: i18n.N("the number of %s cells", symbol), Sentences: map[int]i18n.Phrase{
			0: i18n.N("The grid contains no %s.", symbol), 1: i18n.N("The grid contains exactly one %s.", symbol),
		}}
	}
	return quantities
}
