package tomlfile

import (
	"bytes"
	"fmt"

	"github.com/BurntSushi/toml"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// The keys of a board's ID and Derivation. As with testConfigKey, no value of an input format has them.
const (
	boardIDKey   = "test-id"
	expansionKey = "test-expansion"
)

// expansionFormat is the first format that has those keys.
const expansionFormat = 3

func hasExpansionKeys(b *model.Board) bool { return b.ID != "" || b.Derivation != nil }

func decodeExpansion(boardTable *table, board *model.Board) {
	board.ID = boardTable.text(boardIDKey)
	boardTable.within(expansionKey, func(t *table) {
		t.allowOnly("source", "source_checksum", "shape", "repeat_rows", "repeat_cols", "rows", "cols")
		t.Require("source")
		t.Require("shape")
		readBand := func(key string) (band model.Range) {
			if !t.has(key) {
				return band
			}
			if band = t.span(key); band.Min < 1 || band.Min > band.Max {
				t.fail(key, i18n.Errorf("%s must be a first and a last line, counted from 1, like [2, 5]", key))
			}
			return band
		}
		readSide := func(key string) int {
			if !t.has(key) {
				return 0
			}
			return t.Number(key, model.MaxBlankSide)
		}
		board.Derivation = &model.Derivation{
			SourceID: t.text("source"), Checksum: t.text("source_checksum"),
			Mode:    model.ExpansionMode(t.option("shape", model.ExpansionModes)),
			RowBand: readBand("repeat_rows"), ColBand: readBand("repeat_cols"), Size: geom.Size{Rows: readSide("rows"), Cols: readSide("cols")},
		}
	})
}

func appendExpansion(out []byte, board *model.Board) []byte {
	out = appendText(out, boardIDKey, board.ID)
	derivation := board.Derivation
	if derivation == nil {
		return out
	}
	fields := [][]byte{formatInlineText("source", derivation.SourceID), formatInlineText("shape", derivation.Mode.String())}
	addBand := func(key string, band model.Range) {
		if band != (model.Range{}) {
			fields = append(fields, fmt.Appendf(nil, "%s = [%d, %d]", key, band.Min, band.Max))
		}
	}
	addSide := func(key string, side int) {
		if side > 0 {
			fields = append(fields, fmt.Appendf(nil, "%s = %d", key, side))
		}
	}
	addBand("repeat_rows", derivation.RowBand)
	addBand("repeat_cols", derivation.ColBand)
	addSide("rows", derivation.Size.Rows)
	addSide("cols", derivation.Size.Cols)
	fields = append(fields, formatInlineText("source_checksum", derivation.Checksum))
	return fmt.Appendf(out, "%s = { %s }\n", expansionKey, bytes.Join(fields, []byte(", ")))
}

// formatInlineText returns a key and its string on one line, without a line ending.
func formatInlineText(key, value string) []byte {
	line, _ := toml.Marshal(map[string]string{key: value}) // every string can be encoded
	return bytes.TrimSpace(line)
}
