package statement

import (
	"testing"

	"boardlab/model/i18n"
	test "boardlab/model/modeltest"
	"boardlab/solve/kinds/kindtest/constrainttest"
)

func TestExpressionsAreWordedAsFormulasAndSentences(t *testing.T) {
	for name, expected := range map[string][]string{
		"maze": {
			`- $\mathit{rows} \cdot \mathit{cols} \le 10^6$`, "- $1 \\le k \\le C$, where $C$ is the number of `#` cells.",
			"- From every `S` cell, some `G` cell can be reached by moving up, down, left and right through `.` cells.",
		},
		"cases": {`- $S \le 500$, where $S$ is the sum of $\mathit{rows} \cdot \mathit{cols}$ over all cases.`, "- $w$ is `a`, or $|w| > 2$."},
	} {
		problem := constrainttest.Examples[name].NewDocument(t).Problem
		test.Contains(t, newConstraintWriter(problem, i18n.English, "`rows` `cols`").formatConstraints(), expected...)
	}
}
