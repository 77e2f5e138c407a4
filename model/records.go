package model

import (
	"slices"
	"strconv"
	"strings"
)

// Records is an immutable list of records, stored by column: a field costs 4 or 8 bytes per record, plus its characters if it
// is a string. Boards share a list by pointer.
type Records struct {
	fields  []Field
	length  int
	columns []recordColumn
}

// recordColumn holds one field of every record.
type recordColumn struct {
	// integers has the values of an integer field. For a string field it has the offset in text at which each value ends.
	integers packedIntegers
	text     string
}

// Len returns the number of records.
func (r *Records) Len() int { return r.length }

// Fields returns the fields of each record. The caller must not modify the slice.
func (r *Records) Fields() []Field { return r.fields }

// GetInteger returns the value of an integer or coordinate field, as the input has it. Both indices count from 0.
func (r *Records) GetInteger(recordIndex, fieldIndex int) int {
	return r.columns[fieldIndex].integers.get(recordIndex)
}

// GetString returns the value of a string field, or the decimal form of any other. Both indices count from 0.
func (r *Records) GetString(recordIndex, fieldIndex int) string {
	column := r.columns[fieldIndex]
	if !r.fields[fieldIndex].IsString() {
		return strconv.Itoa(column.integers.get(recordIndex))
	}
	return column.text[column.getStartOffset(recordIndex):column.integers.get(recordIndex)]
}

func (c recordColumn) getStartOffset(recordIndex int) int {
	if recordIndex == 0 {
		return 0
	}
	return c.integers.get(recordIndex - 1)
}

// HasField reports whether a record has a field, which its tag may rule out. Both indices count from 0.
func (r *Records) HasField(recordIndex, fieldIndex int) bool {
	tag := r.fields[fieldIndex].Tag
	return tag == "" || r.GetString(recordIndex, 0) == tag
}

// GetIntegerRange returns the minimum and maximum of an integer field. found is false if no record has the field.
func (r *Records) GetIntegerRange(fieldIndex int) (values Range, found bool) {
	for recordIndex := range r.length {
		if value := r.GetInteger(recordIndex, fieldIndex); found && r.HasField(recordIndex, fieldIndex) {
			values = values.With(value)
		} else if r.HasField(recordIndex, fieldIndex) {
			values, found = Exactly(value), true
		}
	}
	return values, found
}

// GetRecord returns a copy of the values of one record.
func (r *Records) GetRecord(recordIndex int) []FieldValue {
	record := make([]FieldValue, len(r.fields))
	r.readRecord(recordIndex, record)
	return record
}

func (r *Records) readRecord(recordIndex int, record []FieldValue) {
	for i := range r.fields {
		if r.fields[i].IsString() {
			record[i].Text = r.GetString(recordIndex, i)
		} else {
			record[i].Integer = r.GetInteger(recordIndex, i)
		}
	}
}

// Map returns the records for which edit returns true, as edit leaves them. It returns r itself if that is the same list.
func (r *Records) Map(edit func(recordIndex int, record []FieldValue) (keep bool)) *Records {
	builder, record := NewRecordsBuilder(r.fields, r.length), make([]FieldValue, len(r.fields))
	for recordIndex := range r.length {
		if r.readRecord(recordIndex, record); edit(recordIndex, record) {
			builder.Append(record)
		}
	}
	if result := builder.Build(); !result.Equal(r) {
		return result
	}
	return r
}

// Splice returns the list with inserted in place of the records from the index start up to, and not including, the index end.
func (r *Records) Splice(start, end int, inserted ...[]FieldValue) *Records {
	builder, record := NewRecordsBuilder(r.fields, r.length-(end-start)+len(inserted)), make([]FieldValue, len(r.fields))
	appendRange := func(from, to int) {
		for recordIndex := from; recordIndex < to; recordIndex++ {
			r.readRecord(recordIndex, record)
			builder.Append(record)
		}
	}
	appendRange(0, start)
	for _, added := range inserted {
		builder.Append(added)
	}
	appendRange(end, r.length)
	return builder.Build()
}

// Select returns the records at indexes, in that order.
func (r *Records) Select(indexes []int) *Records {
	builder, record := NewRecordsBuilder(r.fields, len(indexes)), make([]FieldValue, len(r.fields))
	for _, recordIndex := range indexes {
		r.readRecord(recordIndex, record)
		builder.Append(record)
	}
	return builder.Build()
}

// Equal reports whether two lists of the same fields have the same records. It reads no record of a shared list.
func (r *Records) Equal(other *Records) bool {
	if r == other {
		return true
	}
	if r == nil || other == nil || r.length != other.length {
		return false
	}
	return slices.EqualFunc(r.columns, other.columns, func(a, b recordColumn) bool { return a.text == b.text && a.integers.equal(b.integers) })
}

// Delete is Splice with nothing inserted.
func (r *Records) Delete(start, end int) *Records { return r.Splice(start, end) }

// AppendLines appends a line for each record to out.
func (r *Records) AppendLines(out []byte) []byte {
	for recordIndex := range r.length {
		out = append(r.AppendRecord(out, recordIndex), '\n')
	}
	return out
}

// AppendRecord appends the fields that a record has to out, with one space between them and none before an empty text.
func (r *Records) AppendRecord(out []byte, recordIndex int) []byte {
	for fieldIndex := range r.fields {
		if !r.HasField(recordIndex, fieldIndex) {
			continue
		}
		if !r.fields[fieldIndex].IsString() {
			out = strconv.AppendInt(appendSeparator(out, fieldIndex), int64(r.GetInteger(recordIndex, fieldIndex)), 10)
		} else if text := r.GetString(recordIndex, fieldIndex); text != "" {
			out = append(appendSeparator(out, fieldIndex), text...)
		}
	}
	return out
}

func appendSeparator(out []byte, fieldIndex int) []byte {
	if fieldIndex == 0 {
		return out
	}
	return append(out, ' ')
}

// String returns the text of AppendLines.
func (r *Records) String() string { return string(r.AppendLines(nil)) }

// FieldValue is the value of one field: Text for a string field, and Integer for any other.
type FieldValue struct {
	Integer int
	Text    string
}

// RecordsBuilder builds a Records, one record at a time.
type RecordsBuilder struct {
	records Records
	texts   []strings.Builder
}

// NewRecordsBuilder returns a builder of records with the given fields, with memory reserved for capacity records.
func NewRecordsBuilder(fields []Field, capacity int) *RecordsBuilder {
	columns := make([]recordColumn, len(fields))
	for i := range columns {
		columns[i].integers = newPackedIntegers(capacity)
	}
	return &RecordsBuilder{records: Records{fields: fields, columns: columns}, texts: make([]strings.Builder, len(fields))}
}

// Append adds a record, which has a value for each field; those that its tag rules out are ignored. It does not retain record.
func (b *RecordsBuilder) Append(record []FieldValue) {
	for i := range b.records.fields {
		field, value := &b.records.fields[i], record[i]
		if field.Tag != "" && field.Tag != record[0].Text {
			value = FieldValue{}
		}
		integer := value.Integer
		if field.IsString() {
			b.texts[i].WriteString(value.Text)
			integer = b.texts[i].Len()
		}
		b.records.columns[i].integers.add(integer)
	}
	b.records.length++
}

// Build returns the records that were appended.
func (b *RecordsBuilder) Build() *Records {
	records := b.records
	records.columns = slices.Clone(records.columns)
	for i := range records.columns {
		records.columns[i].text = b.texts[i].String()
	}
	return &records
}
