package mutation

import (
	"slices"

	"boardlab/model/i18n"
)

// DefaultMutantCount is how many are made unless the user says otherwise.
const DefaultMutantCount = 50

// Mutant is one such change that compiles.
type Mutant struct {
	Change
	Killed bool
	// WasSearched says that a board to kill it was looked for.
	WasSearched bool
}

// Verdict says what became of one that was not killed.
func (m Mutant) Verdict() string {
	if m.WasSearched {
		return i18n.T("Line %d, %s: perhaps equivalent", m.Line, m.Brief)
	}
	return i18n.T("Line %d, %s: survives", m.Line, m.Brief)
}

// ListSurvivors returns the mutants that pass every test.
func ListSurvivors(mutants []Mutant) []Mutant {
	return slices.DeleteFunc(slices.Clone(mutants), func(m Mutant) bool { return m.Killed })
}

// Summarize says how many are caught.
func Summarize(mutants []Mutant) string {
	return i18n.T("They kill %d of %d mutants of the reference solution.", len(mutants)-len(ListSurvivors(mutants)), len(mutants))
}
