package picture

import (
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
)

// A font that fails to load is passed over in silence, so a second font could hide the failure.
func TestEveryPreferredChineseFontLoads(t *testing.T) {
	loaded := 0
	for _, footprint := range systemFonts() {
		if !slices.Contains(preferredFamilies, footprint.Family) || !footprint.Runes.Contains('汉') {
			continue
		}
		typeface, err := loadTypeface(footprint.Location, len(faces))
		if err != nil || !typeface.has('汉') {
			t.Fatalf("%s cannot draw Chinese: %v", footprint.Location.File, err)
		}
		loaded++
	}
	if loaded == 0 {
		t.Fatal("no Chinese font is installed; docs/installing.md names one")
	}
}

func TestLettersAreJoinedAndPutInOrder(t *testing.T) {
	ids := func(text string) (all []font.GID) {
		for _, g := range glyphsOf(text, Style{}) {
			all = append(all, g.id)
		}
		return all
	}
	if got, want := ids("a אב"), slices.Concat(ids("a "), ids("ב"), ids("א")); !slices.Equal(got, want) {
		t.Errorf("Hebrew is set as %v, and not as %v", got, want)
	}
	if joined := ids("بب"); len(joined) != 2 || slices.Contains(joined, ids("ب")[0]) {
		t.Errorf("Arabic is set as %v, with a letter in its lone form", joined)
	}
	if flag := glyphsOf("🇨🇳", Style{}); len(flag) != 1 || flag[0].drawn(20).picture == nil {
		t.Errorf("a flag is %d glyphs, or no picture", len(flag))
	}
}

func TestBoldChineseHasMoreInk(t *testing.T) {
	ink := func(bold bool) (sum int32) {
		for _, s := range newStamp(glyphFor('汉', Style{Bold: bold}), 40, 0).spans {
			sum += s.length * int32(s.cover)
		}
		return sum
	}
	if ink(true) < ink(false)*5/4 {
		t.Errorf("bold has %d, and regular %d", ink(true), ink(false))
	}
}
