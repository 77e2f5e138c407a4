package mutation

import (
	"fmt"
	"testing"

	test "boardlab/model/modeltest"
)

func TestOnlyWhatAJudgeSeesIsChanged(t *testing.T) {
	for name, c := range map[string][2]string{
		"a.cpp": {"#include <map>\nmap<int, vector<int>> m; // 1 < 2\nint a[100], d[] = {-1, 0};\nint main() { cerr << 1 + 2; if (x < 3 && y) puts(\"1+\"); return 0; }",
			"[2:100 → 50 2:- → + 2:1 → 0 2:1 → 2 2:0 → 1 3:< → <= 3:3 → 2 3:3 → 4 3:&& → ||]"},
		"a.py": {"x = 0 # 1 < 2\nprint('@mark', 1, file=sys.stderr)\nif x >= y or min(z): pass", "[0:0 → 1 2:>= → > 2:or → and 2:min → max]"},
	} {
		var got []string
		for _, change := range Changes(c[0], name, 50) {
			got = append(got, fmt.Sprint(change.Line-1, ":", change.Brief))
		}
		test.Equal(t, name, fmt.Sprint(got), c[1])
	}
	change := Changes("x = 1\n  if a < b: go()\n", "a.py", 50)[2]
	test.Equal(t, "the line", change.Was+" | "+change.Now, "if a < b: go() | if a <= b: go()")
}

func TestScaleChangesSurviveSampling(t *testing.T) {
	for _, c := range []struct{ fileName, source, expected string }{
		{"a.cpp", "x = 1 + 2 + 3; const int INF = 0x3f3f3f3f;", "0x3f3f3f3f → 9999"},
		{"a.cpp", "x = 1 + 2 + 3; int dist[N][N];", "int → short"},
		{"a.cpp", "x = 1 + 2 + 3; if (memo[r][c] != k) return memo[r][c];", "(memo[r][c] != k) → (0)"},
		{"a.c", "x = 1 + 2 + 3; if (ok && !vis[r + a[k]][c]) go();", "!vis[r + a[k]][c] → (1)"},
		{"a.py", "x = 1 + 2 + 3\nbest = float('inf')", "float('inf') → 9999"},
		{"a.py", "x = 1 + 2 + 3\n@lru_cache(None)\ndef f(): pass", "@lru_cache(None) → @(lambda f: f)"},
		{"a.py", "x = 1 + 2 + 3\nif (r, c) in seen:\n    continue", "(r, c) in seen → (0)"},
	} {
		test.Equal(t, c.source, Changes(c.source, c.fileName, 1)[0].Brief, c.expected)
	}
}
