package model

import (
	"slices"

	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// ExpansionMode is how a small board is made large.
type ExpansionMode int

// The modes, in the order of ExpansionModes.
const (
	// ExpandRepeat repeats a band of rows and one of columns. The lines before and after a band stay at the edges.
	ExpandRepeat ExpansionMode = iota
	// ExpandTile is ExpandRepeat with the whole board as both bands.
	ExpandTile
	// ExpandMirror is ExpandRepeat with every second copy of a band reflected.
	ExpandMirror
	// ExpandScale makes each cell a block.
	ExpandScale
)

// ExpansionModes has the name and label of each ExpansionMode.
var ExpansionModes = []i18n.Option{
	{Name: "repeat", Label: i18n.N("Repeat a band")}, {Name: "tile", Label: i18n.N("Tile the board")},
	{Name: "mirror", Label: i18n.N("Mirror a band")}, {Name: "scale", Label: i18n.N("Scale up")},
}

// String returns the name of the mode in files and on the command line.
func (m ExpansionMode) String() string { return ExpansionModes[m].Name }

// HasBands reports whether the mode uses the bands of an Expansion.
func (m ExpansionMode) HasBands() bool { return m == ExpandRepeat || m == ExpandMirror }

// Expansion says how to make a large board from a small one.
type Expansion struct {
	Mode ExpansionMode
	// RowBand and ColBand count from 1. The zero Range is the whole side.
	RowBand, ColBand Range
	// Size is that of the result. A side of 0 is the largest that the constraints allow.
	Size geom.Size
	// Values replace integer values of the small board.
	Values Values
}

// Derivation records how a board was expanded from another. It is never written to.
type Derivation struct {
	Expansion
	// SourceID is the ID of the small board.
	SourceID string
	// Checksum covers the small board and the constraints on the size, as they were.
	Checksum string
}

// FindSource returns the index of the board that derivation names, or -1 if that has been deleted.
func (p *Document) FindSource(derivation *Derivation) int {
	return slices.IndexFunc(p.Boards, func(b *Board) bool { return b.ID != "" && b.ID == derivation.SourceID })
}
