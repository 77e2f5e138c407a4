package tomlfile

import (
	"errors"
	"fmt"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
)

var cellSorts = []i18n.Option{{Name: "characters"}, {Name: "tokens"}}

// decodeDescription reads [problem], and returns the kind that it describes.
func decodeDescription(top *table, editor model.FormatEditor) (kind *model.Kind) {
	top.Require("problem")
	top.within("problem", func(t *table) {
		t.allowOnly("input", "cells", "pieces", "looks", "heat", constraintsKey)
		t.Require("input")
		t.Require("pieces")
		d := model.InputFormat{Input: t.text("input"), Pieces: t.text("pieces"), Looks: t.text("looks")}
		d.Tokens = strings.Contains(d.Pieces, " ")
		if t.has("cells") {
			d.Tokens = t.option("cells", cellSorts) == 1
		}
		if t.has("heat") {
			d.Heat = t.span("heat")
		}
		var err error
		kind, err = editor.NewKind(d)
		if fault, has := errors.AsType[*model.InputFormatError](err); has {
			t.Scan(fault.Key, func([]byte) error { return fault.Err })
		}
	})
	return kind
}

func appendDescription(out []byte, kind *model.Kind) []byte {
	if !kind.HasEditableFormat() {
		return out
	}
	d := kind.InputFormat
	out = appendText(append(out, "\n[problem]\n"...), "input", d.Input)
	if d.Tokens || strings.Contains(d.Pieces, " ") {
		syntax := cellSorts[0]
		if d.Tokens {
			syntax = cellSorts[1]
		}
		out = appendText(out, "cells", syntax.Name)
	}
	out = appendText(appendText(out, "pieces", d.Pieces), "looks", d.Looks)
	if d.Heat != (model.Range{}) {
		out = fmt.Appendf(out, "heat = [%d, %d]\n", d.Heat.Min, d.Heat.Max)
	}
	return out
}
