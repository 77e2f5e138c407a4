//go:build unix

package cli

import (
	"os"
	"strings"
	"testing"

	test "boardlab/model/modeltest"
)

const (
	walledMaze = "4 5\n#####\n#S#G#\n#...#\n#####\n"
	// reachable prints whether G can be reached. Its moves are filled in.
	reachable = `import sys
g = sys.stdin.read().split()[2:]
def go(r, c, seen=set()):
    if g[r][c] == '#' or (r, c) in seen: return False
    seen.add((r, c)); print('@mark', r + 1, c + 1, '\n@step Visit.', file=sys.stderr)
    return g[r][c] == 'G' or any(go(r + y, c + x) for y, x in [MOVES])
print(next(go(r, row.index('S')) for r, row in enumerate(g) if 'S' in row))
`
)

func inMazeFolder(t *testing.T, more ...string) {
	inFolder(t, append([]string{"s/1.in", walledMaze, "s/1.out", "True\r\n", "s/2.in", "3 5\n#####\n#S#G#\n#####\n", "s/2.out", "False\n",
		"right.py", strings.Replace(reachable, "MOVES", "(0, 1), (1, 0), (0, -1), (-1, 0)", 1), "wrong.py", strings.Replace(reachable, "MOVES", "(0, 1), (1, 0), (-1, 0)", 1)}, more...)...)
}

func TestAProblemOfOnesOwnFromSamplesToAnArchive(t *testing.T) {
	inMazeFolder(t)
	test.Equal(t, "without --kind", invoke("solve s").out, "True\n\nFalse\n")
	prints(t, "solve --kind grid s", "True\n\nFalse\n")
	prints(t, "convert --kind grid s/1.in one.toml", "")
	refuses(t, "solve one.toml", "there is no reference solution", "--reference")
	refuses(t, "pack one.toml -o a.zip", "--inputs-only")
	prints(t, "pack one.toml -o a.zip --inputs-only", "")
	prints(t, "convert one.toml one.pdf", "")
	prints(t, "convert --kind grid s p.toml --reference right.py", "")
	test.Contains(t, read(t, "p.toml"), `solution = "right.py"`)
	prints(t, "explain p.toml --board 2 --reference right.py", "1\tThe program starts.\n2\tVisit.\n3\tOutput: False\n")
	prints(t, "check p.toml --reference right.py", "")
	prints(t, "gen --like p.toml --shape maze --rows 7 --cols 9 --count 3 -o more.toml --reference right.py", "")
	refuses(t, "solve more.toml", "add --reference", "right.py")

	graded := invoke("grade p.toml --reference right.py --programs wrong.py --stress 200 --shrink small.toml")
	test.Contains(t, graded.out, "2 of 2 tests accepted", "Minimal failing test, 3 × 4", "#GS#")
	prints(t, "check small.toml", "")
	prints(t, "pack p.toml small.toml -o all.zip --reference right.py", "")
	prints(t, "solve all.zip", "True\n\nFalse\n\nTrue\n")
	prints(t, "convert all.zip --board 1 back.in", "")
	test.Equal(t, "the sample", read(t, "back.in"), walledMaze)
}

func TestOpeningAFileRunsNothing(t *testing.T) {
	inFolder(t, "p.toml", "kind = 'grid'\n[problem]\ninput = 'grid'\npieces = '.#'\n[programs]\nsolution = 'a.py'\nvalidator = 'a.py'\nchecker = 'a.py'\n[[board]]\ngrid = '#'", "a.py", "exit(1)")
	test.Contains(t, invoke("check p.toml").err, "a.py was not run", "--trust")
	refuses(t, "solve p.toml", "there is no reference solution")
	test.Equal(t, "making a folder", os.Mkdir("moved", 0o700), nil)
	prints(t, "convert p.toml moved/p.toml", "")
	test.Contains(t, read(t, "moved/p.toml"), `solution = "../a.py"`)
}

func TestSeveralFilesAreReadTogether(t *testing.T) {
	inFolder(t, "a.in", "2 2\n..\n.#\n", "b.in", "3 1\n.o.\n")
	prints(t, "pack --kind grid a.in b.in -o a.zip --inputs-only", "")
	invoke("convert a.zip a.toml")
	test.Contains(t, read(t, "a.toml"), "cols rows", `".#o"`)
}

func TestAReferenceThatFailsIsNotTheProgramsFault(t *testing.T) {
	inMazeFolder(t, "frail.py", strings.Replace(reachable, "[MOVES]", "[(0, 1), (1, 0), (0, -1), (-1, 0)]", 1)+"assert len(g[0]) > 3\n")
	got := invoke("grade --kind grid s --reference frail.py --programs right.py --stress 30")
	test.Contains(t, got.out, "generated tests accepted", "The reference itself failed on")
	test.Contains(t, got.err, "the reference solution frail.py failed", "AssertionError", "4 3\n")
	test.Equal(t, "the exit", got.status, exitBad)
}

func TestTheUsersValidatorAndGenerator(t *testing.T) {
	inMazeFolder(t, "valid.py", "import sys\nsys.exit('S must come first' if (lambda s: s.index('G') < s.index('S'))(sys.stdin.read()) else 0)",
		"gen.py", "import sys\nprint(3, 4)\nprint('####\\n#SG#\\n####' if int(sys.argv[1]) % 2 else '####\\n#GS#\\n####')", "bad.in", "3 4\n####\n#GS#\n####\n")
	test.Contains(t, invoke("check --kind grid bad.in --validator valid.py").out, "the validator says: S must come first")
	prints(t, "gen --kind grid --like s --count 6 --validator valid.py -o a.toml", "")
	prints(t, "check a.toml --validator valid.py", "")
	test.Contains(t, invoke("gen --kind grid --like s --count 6 --generator gen.py --validator valid.py -o b.toml").err, "5 are the same as another")
	test.Equal(t, "valid boards", strings.Count(read(t, "b.toml"), "#SG#"), 6)
	got := invoke("grade --kind grid s --reference right.py --programs wrong.py --stress 20 --generator gen.py")
	test.Contains(t, got.out, "#GS#")
}

func TestAProgramIsSteppedOnABuiltInKind(t *testing.T) {
	inFolder(t, "a.in", "1 3\n1 1 1\n", "a.py", "import sys\nprint('@mark 1 2\\n@step The middle.', file=sys.stderr)\nprint(0, 0, 1)")
	prints(t, "explain a.in --reference a.py", "1\tThe program starts.\n2\tThe middle.\n3\tOutput: 0 0 1\n")
}

func TestMutantsSurviveWeakTestsAndFillingKillsThem(t *testing.T) {
	inFolder(t, "1.in", "2 2\n..\n.#\n", "a.c", "#include <stdio.h>\nint spare = 5;\nint walls, c;\nint main() { while ((c = getchar()) != EOF) if (c == '#') walls++;\nputs(walls >= 2 ? \"many\" : \"few\"); }\n")
	weak := invoke("mistakes --kind grid 1.in --reference a.c")
	test.Contains(t, weak.out, "Line 5, >= → >: survives", "5 | puts(walls >= 2")
	test.Equal(t, "the exit", weak.status, exitFound)
	full := invoke("mistakes --kind grid 1.in --reference a.c --fill full.toml --iterations 2")
	test.Contains(t, full.out, "Line 2, 5 → 4: perhaps equivalent")
	test.Equal(t, full.out, full.status == exitFine && !strings.Contains(full.out, "Line 5"), true)
}

func TestStrictSpacingAndDuplicates(t *testing.T) {
	inFolder(t, "d/1.in", "1 2\r\n1 2\r\n", "d/2.in", "1 2\n1  2\n", "d/3.in", "1 2\n1 2", "d/4.in", "1 2\n1 2 \n", "d/5.in", "1 2\n\n1 2\n", "d/6.in", "1 2\n1 2\n")
	test.Equal(t, "what is said", invoke("check d --strict").out, `d: 1.in: line 1: it ends in CR, and not in LF alone
d: 2.in: line 2: it has a blank too many
d: 3.in: line 2: the last line has no line ending
d: 4.in: line 2: it ends in a blank
d: 5.in: line 2: it is blank
`)
	prints(t, "check d/6.in --strict", "")
	test.Contains(t, invoke("gen --kind match3 --rows 1 --cols 1 --colours 1-1 --count 3 -o a.toml").err, "2 are the same as another")
}
