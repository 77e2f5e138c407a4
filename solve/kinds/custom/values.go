package custom

import (
	"cmp"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/schema"
)

// pick draws from a range, and its ends more often than the rest. One that is not known is taken to be small.
func (d *draft) pick(key string, widest model.Range, isInList bool) int {
	r := d.Limits.Or(key, widest)
	if r == widest {
		r = model.Range{Min: max(widest.Min, 1), Max: max(widest.Min, 1) + 8}
	}
	if value, isPicked := d.pickDesignedValue(r, isInList); isPicked {
		return value
	}
	switch d.IntN(6) {
	case 0:
		return r.Min
	case 1:
		return r.Max
	case 2:
		near := r.Clamp(0)
		return d.between(model.Range{Min: r.Clamp(near - 9), Max: r.Clamp(near + 9)})
	}
	return d.between(r)
}

// values returns the values for board, which has its content.
func (d *draft) values(board *model.Board) (values model.Values) {
	if d.like != nil {
		values = d.like.Values.WithoutVerbatim()
	}
	counts := map[string]int{"": 0, model.RowsKey: d.Rows, model.ColsKey: d.Cols, schema.SizeField: d.Rows}
	for _, side := range d.Sides {
		counts[side.Field] = d.GetCount(board, side.Field)
	}
	for _, param := range d.kind.Values {
		if param.Type != model.IntegerValue {
			d.Rand = cmp.Or(d.listRandom, d.Rand)
		}
		switch {
		case d.Asked.Has(param):
			values = values.Set(d.Asked.Get(param))
		case d.like != nil && (d.isRigid() || param.Type != model.IntegerValue || d.IntN(3) > 0):
		case param.Type == model.IntegerValue:
			values = values.With(param, d.pick(param.Key, schema.IntegerRange, false))
		case param.Type == model.StringValue:
			values = values.WithText(param, d.generateString(param, board, counts))
		case param.Type == model.LayersValue:
			values = values.WithLayers(param, d.generateLayers(param, counts))
		default:
			list := d.Elements[slices.IndexFunc(d.Elements, func(p schema.Element) bool { return p.IsList() && p.GetKey() == param.Key })]
			values = values.WithRecords(param, d.generateList(list, counts))
		}
	}
	return values
}

// generateList returns records for list. There are at most 3 more than the board has cells, unless a constraint requires more
// or the board has the maximum size. counts has the value of each count field that is already decided.
func (d *draft) generateList(list schema.Element, counts map[string]int) *model.Records {
	if _, known := counts[list.CountField]; !known {
		widest := model.Range{Min: -list.CountOffset, Max: model.MaxNumber}
		count := d.pick(list.CountField, widest, false)
		if d.Size != (geom.Size{Rows: d.Limits[model.RowsKey].Max, Cols: d.Limits[model.ColsKey].Max}) {
			count = min(count, 3+d.Rows*d.Cols)
		}
		if d.listFill != nil {
			count = d.listFill(d.Limits.Or(list.CountField, widest))
		}
		if d.patternCells != nil && d.keepsCellsDistinct(list) {
			count = len(d.patternCells) - list.CountOffset
		} else if d.keepsCellsDistinct(list) {
			count = min(count, d.Rows*d.Cols-list.CountOffset)
		}
		counts[list.CountField] = d.Limits.Or(list.CountField, widest).Clamp(min(count, model.MaxMoves))
	}
	length := counts[list.CountField] + list.CountOffset
	if list.UntilEnd {
		length = 1 + d.IntN(4)
	}
	length = min(length, model.MaxGridCells) // CheckBoard then refuses the list
	fields, examples := list.Fields, d.collectExampleRecords(list)
	placeFigures := d.newFigurePlacer(list, length)
	orderedPairs := findOrderedPairs(fields, examples)
	builder, record := model.NewRecordsBuilder(fields, max(length, 0)), make([]model.FieldValue, len(fields))
	isReversed := func(pair fieldPair) bool {
		return (list.Tags == nil || fields[pair.first].Tag == record[0].Text) && record[pair.first].Integer > record[pair.second].Integer
	}
	for range length {
		const maxAttempts = 50
		for range maxAttempts {
			d.fillRecord(record, fields, examples)
			if !slices.ContainsFunc(orderedPairs, isReversed) {
				break
			}
		}
		placeFigures(record)
		builder.Append(record)
	}
	return builder.Build()
}

// exampleRecord is a record on one of the user's boards.
type exampleRecord struct {
	records *model.Records
	index   int
}

// collectExampleRecords returns the first records of list on the user's boards.
func (d *draft) collectExampleRecords(list schema.Element) (examples []exampleRecord) {
	const maxExamples = 1000
	for _, b := range d.Like {
		records := d.GetRecords(b, list)
		for index := range min(records.Len(), maxExamples-len(examples)) {
			examples = append(examples, exampleRecord{records, index})
		}
	}
	return examples
}

// fieldPair has the indices of two fields of a record.
type fieldPair struct{ first, second int }

// findOrderedPairs returns the consecutive integer fields of one type where first <= second in every example, as in a range.
func findOrderedPairs(fields []model.Field, examples []exampleRecord) (pairs []fieldPair) {
	for first, field := range fields {
		offset := slices.IndexFunc(fields[first+1:], func(other model.Field) bool { return other.Type == field.Type && other.Tag == field.Tag })
		if offset < 0 || field.IsString() || field.Edge != model.NoEdge || len(examples) == 0 {
			continue
		}
		second := first + 1 + offset
		isReversed := func(e exampleRecord) bool {
			return e.records.GetInteger(e.index, first) > e.records.GetInteger(e.index, second)
		}
		if !slices.ContainsFunc(examples, isReversed) {
			pairs = append(pairs, fieldPair{first, second})
		}
	}
	return pairs
}

// fillRecord sets each value of record at random. A string is copied from one of examples.
func (d *draft) fillRecord(record []model.FieldValue, fields []model.Field, examples []exampleRecord) {
	for i, field := range fields {
		switch {
		case field.IsCoordinate():
			record[i].Integer = d.between(field.GetCoordinateRange(d.Size))
		case field.Type == model.IntegerField:
			record[i].Integer = d.pick(field.Name, schema.IntegerRange, true)
		case field.IsString() && len(examples) > 0:
			example := examples[d.IntN(len(examples))]
			for attempt := 0; attempt < len(examples) && !example.records.HasField(example.index, i); attempt++ {
				example = examples[attempt]
			}
			record[i].Text = cmp.Or(example.records.GetString(example.index, i), "1")
		default: // an extent is set with its rectangle, and a tag without an example below
			record[i].Text = "1"
		}
	}
}
