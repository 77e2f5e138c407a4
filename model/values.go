package model

import (
	"slices"
	"strings"

	"boardlab/model/cells"
)

// Values holds the values of some params, sorted by key. It is immutable.
//
// The values of a board are the root of its value tree: each is an integer, a string, some further grids, or a list
// of records, whose fields are integers, strings and figures. The first grid and the points outside lists are in the board's Content.
type Values []Value

// Value is the value of one param. The Sort of the param selects the member that holds it.
type Value struct {
	Key     string
	Number  int
	Text    string
	Records *Records
	Layers  []cells.Content
}

// Equal reports whether two values have the same key and the same data.
func (v Value) Equal(other Value) bool {
	return v.Key == other.Key && v.Number == other.Number && v.Text == other.Text && v.Records.Equal(other.Records) &&
		slices.EqualFunc(v.Layers, other.Layers, func(a, b cells.Content) bool { return a == b || a.Equal(b) })
}

// Equal reports whether the same params are set in v and other, to equal values.
func (v Values) Equal(other Values) bool { return slices.EqualFunc(v, other, Value.Equal) }

func (v Values) find(p *Param) (int, bool) {
	return slices.BinarySearchFunc(v, p.Key, func(value Value, key string) int { return strings.Compare(value.Key, key) })
}

// Has reports whether p is set.
func (v Values) Has(p *Param) bool {
	_, found := v.find(p)
	return found
}

// Get returns the value of p, or its default if it is not set.
func (v Values) Get(p *Param) Value {
	if i, found := v.find(p); found {
		return v[i]
	}
	switch p.Type {
	case StringValue:
		return Value{Key: p.Key, Text: p.DefaultText}
	case ListValue:
		return Value{Key: p.Key, Records: p.DefaultRecords}
	}
	return Value{Key: p.Key, Number: p.Default}
}

// Of returns the value of an integer param, or its default.
func (v Values) Of(p *Param) int {
	if i, found := v.find(p); found {
		return v[i].Number
	}
	return p.Default
}

// On is Of for a switch.
func (v Values) On(p *Param) bool { return v.Of(p) != 0 }

// GetRecords returns the value of a list param, or its default.
func (v Values) GetRecords(p *Param) *Records { return v.Get(p).Records }

// Text formats the value of p as a user types it. For a list it takes time in proportion to the length.
func (v Values) Text(p *Param) string {
	switch p.Type {
	case StringValue:
		return v.Get(p).Text
	case ListValue:
		return v.GetRecords(p).String()
	case LayersValue:
		return p.FormatLayers(v.Get(p).Layers)
	}
	return p.Format(v.Of(p))
}

// Set returns the values with value in place of the one that has its key.
func (v Values) Set(value Value) Values {
	param := &Param{Key: value.Key}
	rest := v.Without(param)
	i, _ := rest.find(param)
	return slices.Insert(rest, i, value)
}

// With returns the values with the integer param p set to number.
func (v Values) With(p *Param, number int) Values { return v.Set(Value{Key: p.Key, Number: number}) }

// WithRecords returns the values with the list param p set to records.
func (v Values) WithRecords(p *Param, records *Records) Values {
	return v.Set(Value{Key: p.Key, Records: records})
}

// WithLayers returns the values with the layers param p set to layers.
func (v Values) WithLayers(p *Param, layers []cells.Content) Values {
	return v.Set(Value{Key: p.Key, Layers: layers})
}

// WithText returns the values with the param p, which is not an integer, set from text, which is a result of p.Parse.
// Text that is not valid sets the default.
func (v Values) WithText(p *Param, text string) Values {
	if p.Type == LayersValue {
		layers, _ := p.ParseLayers(text) // the default is nil
		return v.WithLayers(p, layers)
	}
	if p.Type != ListValue {
		return v.Set(Value{Key: p.Key, Text: text})
	}
	records, err := p.ParseRecords(text)
	if err != nil {
		return v.WithRecords(p, p.DefaultRecords)
	}
	return v.WithRecords(p, records)
}

// Without returns the values with p unset.
func (v Values) Without(p *Param) Values {
	return slices.DeleteFunc(slices.Clone(v), func(value Value) bool { return value.Key == p.Key })
}
