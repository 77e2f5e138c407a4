package constraint

import (
	"boardlab/model"
	"boardlab/model/geom"
)

// AllowsSizeFrom reports whether s leaves open a board within allowed whose sides are at least those of size.
func (s *Set) AllowsSizeFrom(size geom.Size, allowed model.Limits) bool {
	v := s.newSolver(allowed)
	rows, cols := &v.domains[s.rows.index], &v.domains[s.cols.index]
	rows.Min, cols.Min = rows.Clamp(size.Rows), cols.Clamp(size.Cols)
	return v.propagate()
}

// AllowsSize reports whether s leaves open a board of exactly size within allowed.
func (s *Set) AllowsSize(size geom.Size, allowed model.Limits) bool {
	v := s.newSolver(allowed)
	v.domains[s.rows.index], v.domains[s.cols.index] = model.Exactly(size.Rows), model.Exactly(size.Cols)
	return v.propagate()
}
