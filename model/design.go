package model

import (
	"math/rand/v2"

	"boardlab/model/i18n"
)

// Gene identifies an aspect of a Design.
type Gene int

// The genes.
const (
	LayoutGene Gene = iota
	OrientationGene
	BorderGene
	NoiseGene
	TextureGene
	PaletteGene
	MarkerGene
	ValueGene
	ListGene
	geneCount
)

// Design describes a structured board independently of its size, so that a search can evolve it small and build it large.
type Design struct {
	// Pattern is an index into Designer.ListPatterns.
	Pattern int
	// Genes has a seed for each aspect. 0 selects its extreme form, such as maximal values or markers that are farthest apart.
	Genes [geneCount]uint32
	// Motif has the cells of an 8 × 8 tile, for the patterns that repeat one.
	Motif uint64
	// FillsLists makes lists and strings as long as the constraints allow, and not in proportion to the board.
	FillsLists bool
}

// Pattern is a family of structured boards.
type Pattern struct {
	Title i18n.Phrase
	// IsWorstCase says that its extreme form is a worst case for some common algorithm.
	IsWorstCase bool
	// Weight is its relative frequency among random designs.
	Weight int
}

// Designer builds the boards of designs.
type Designer interface {
	ListPatterns() []Pattern
	NewDesignGenerator(design Design) *Generator
}

// NewRandom returns the random stream of gene.
func (d Design) NewRandom(gene Gene) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(d.Genes[gene]), uint64(gene)))
}

// Choose returns the one of optionCount options that gene selects. A gene of 0 selects option 0.
func (d Design) Choose(gene Gene, optionCount int) int {
	return int(d.Genes[gene] % uint32(optionCount))
}
