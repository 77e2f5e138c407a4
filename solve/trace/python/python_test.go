package python

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

// builder uses the interpreter in BOARDLAB_TEST_PYTHON, if that is set.
var builder = &toolchain.Builder{Compilers: toolchain.Compilers{"python": os.Getenv("BOARDLAB_TEST_PYTHON")}}

func TestMain(m *testing.M) {
	var err error
	if builder.CacheDirectory, err = os.MkdirTemp("", "boardlab-test-"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(builder.CacheDirectory)
}

func newJob(input string) sandbox.Job {
	return sandbox.Job{Limits: sandbox.Limits{Time: 30 * time.Second, Megabytes: 1024}, Stdin: []byte(input), MaxOutputBytes: 32 << 20}
}

func newProgram(source string) toolchain.Program {
	return toolchain.Program{Path: "solution.py", Source: source}
}

func readTestFile(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func buildRecorder(t testing.TB, program toolchain.Program) recording.Recorder {
	t.Helper()
	built, err := Build(t.Context(), builder, program)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func recordJob(t testing.TB, built recording.Recorder, job sandbox.Job) *recording.Recording {
	t.Helper()
	r, err := built.Record(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func recordSource(t testing.TB, source string) *recording.Recording {
	t.Helper()
	return recordJob(t, buildRecorder(t, newProgram(source)), newJob(""))
}

// recordAndCompare records program, and checks that an ordinary run has the same streams and exit code.
func recordAndCompare(t *testing.T, program toolchain.Program, job sandbox.Job) *recording.Recording {
	t.Helper()
	r := recordJob(t, buildRecorder(t, program), job)
	runnable, err := builder.Build(t.Context(), program, job.Megabytes)
	if err != nil {
		t.Fatal(err)
	}
	expected, err := runnable.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	if actual := r.Outcome; string(actual.Output) != string(expected.Output) || actual.Stderr != expected.Stderr || actual.ExitCode != expected.ExitCode {
		t.Fatalf("exit code %d, output %.300q, stderr:\n%s\nexpected exit code %d, output %.300q, stderr:\n%s",
			actual.ExitCode, actual.Output, actual.Stderr, expected.ExitCode, expected.Output, expected.Stderr)
	}
	return r
}

// formatValue matches format_value in testdata/oracle.py.
func formatValue(v recording.Value, depth int) string {
	if depth > 5 {
		return "..."
	}
	var parts []string
	for i := range v.Len() {
		switch element := v.Element(i); {
		case v.Kind() == recording.String:
			parts = append(parts, string(rune(element.Integer())))
		case v.Kind() == recording.Map:
			parts = append(parts, formatValue(v.Key(i), depth+1)+":"+formatValue(element, depth+1))
		case v.FieldName(i) != "":
			parts = append(parts, v.FieldName(i)+"="+formatValue(element, depth+1))
		default:
			parts = append(parts, formatValue(element, depth+1))
		}
	}
	if v.Kind() >= recording.Set || v.FieldName(0) != "" {
		slices.Sort(parts)
	}
	switch v.Kind() {
	case recording.Unset:
		return "None"
	case recording.Integer:
		return fmt.Sprint(v.Integer())
	case recording.Boolean:
		return []string{"False", "True"}[v.Integer()&1]
	case recording.Character:
		return "'" + string(rune(v.Integer())) + "'"
	case recording.Real:
		if math.IsInf(v.Float(), 1) {
			return "inf"
		}
		return fmt.Sprintf("%.3f", v.Float())
	case recording.Opaque:
		return v.Text()
	case recording.String:
		return "'" + strings.ReplaceAll(strings.Join(parts, ""), "\n", "|") + "'"
	case recording.Record:
		return "(" + strings.Join(parts, " ") + ")"
	case recording.Set, recording.Map:
		return "{" + strings.Join(parts, " ") + "}"
	}
	return "[" + strings.Join(parts, " ") + "]"
}

// formatState seeks to step, and returns what check in testdata/oracle.py prints there.
func formatState(r *recording.Recording, step int) string {
	r.Memory.Seek(step)
	var parts []string
	for _, index := range slices.Concat(r.Globals, r.Sites[r.Steps[step].Site].Locals) {
		variable, v := r.Variables[index], r.Memory.Read(index, r.Steps[step].Call)
		if v.Kind() != recording.Unset {
			parts = append(parts, strings.TrimPrefix(variable.Function+"."+variable.Name, ".")+"="+formatValue(v, 0))
		}
	}
	slices.Sort(parts)
	return strings.Join(append([]string{"state"}, parts...), " ")
}

// checkStates compares the replayed state with the real one at each call of check in source, forward and then backward.
func checkStates(t *testing.T, source, input string) *recording.Recording {
	t.Helper()
	files := []toolchain.File{{Name: "main.py", Data: []byte(source)}, {Name: "oracle.py", Data: []byte(readTestFile(t, "oracle.py"))}}
	r := recordAndCompare(t, toolchain.Program{Files: files}, newJob(input))
	if r.Fault != nil || r.IsTruncated {
		t.Fatalf("fault %v, truncated %t: %s", r.Fault, r.IsTruncated, r.Outcome.Stderr)
	}
	lines := strings.Split(source, "\n")
	var steps []int
	for i, step := range r.Steps {
		if site := r.Sites[step.Site]; !site.IsResumed && strings.TrimSpace(lines[site.Line-1]) == "check()" {
			steps = append(steps, i)
		}
	}
	expected := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(r.Outcome.Output), "\r", "")), "\n")
	if len(steps) != len(expected) {
		t.Fatalf("%d steps call check, expected %d", len(steps), len(expected))
	}
	for i := range 2 * len(steps) {
		i = min(i, 2*len(steps)-1-i)
		if actual := formatState(r, steps[i]); actual != expected[i] {
			line := r.Sites[r.Steps[steps[i]].Site].Line
			t.Fatalf("state at line %d, after %q:\n%s\nexpected:\n%s", line, lines[max(line-4, 0):line-1], actual, expected[i])
		}
	}
	return r
}

func readGlobal(t *testing.T, r *recording.Recording, name string) recording.Value {
	t.Helper()
	index := slices.IndexFunc(r.Variables, func(v recording.Variable) bool { return v.Name == name && v.Function == "" })
	if index < 0 {
		t.Fatalf("no global %s in %v", name, r.Variables)
	}
	return r.Memory.Read(int32(index), recording.NoCall)
}

// formatSteps writes each step as its line, with a + if it is resumed, and a > for each call below the module.
func formatSteps(r *recording.Recording) string {
	var parts []string
	for _, step := range r.Steps {
		text := fmt.Sprint(r.Sites[step.Site].Line)
		for call := step.Call; r.Calls[call].Parent != recording.NoCall; call = r.Calls[call].Parent {
			text = ">" + text
		}
		if r.Sites[step.Site].IsResumed {
			text += "+"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func TestConstructsReplayExactly(t *testing.T) {
	checkStates(t, readTestFile(t, "constructs.py"), "2 3\n")
}

func TestSteps(t *testing.T) {
	for name, test := range map[string]struct{ source, expected string }{
		"empty":         {"\n", ""},
		"loops":         {"for i in range(2):\n  if i: continue\n  a = 1; b = 2\nwhile b: b -= 1\n", "1 2 3 1 2 1 4 4 4"},
		"comprehension": {"a = [i for i in range(9)]\nb = sorted(a, key=lambda v: -v)\n", "1 2"},
		"calls":         {"def f(n):\n  'text'\n  return n and f(n - 1)\nx = f(1)\n", "1 4 >1 >3 >>1 >>3 >3+ 4+"},
		"generator":     {"def g():\n  yield 1\nfor v in g():\n  pass\n", "1 3 >1 >2 3+ 4 3 >2+ 3+"},
		"exception":     {"def f():\n  1 / 0\ntry:\n  f()\nexcept Exception:\n  pass\n", "1 3 4 >1 >2 5 6"},
		"exit":          {"def f():\n  exit()\nf()\nx = 1\n", "1 3 >1 >2"},
		"os._exit":      {"import os\nos._exit(0)\n", "1 2"},
		"thread":        {"import threading\ndef f():\n  pass\nthreading.Thread(target=f).start()\nx = 1\n", "1 2 4 >2 >3 4+ 5"},
		"custom hash":   {"class K:\n  def __hash__(self): return 1\ns = set()\ns.add(K())\n", "1 2 3 4 >2 4+"},
	} {
		t.Run(name, func(t *testing.T) {
			r := recordSource(t, test.source)
			if actual := formatSteps(r); actual != test.expected || r.Fault != nil || r.IsTruncated {
				t.Errorf("steps %q, expected %q; fault %v, truncated %t", actual, test.expected, r.Fault, r.IsTruncated)
			}
		})
	}
}

func TestFaultsKeepTheirTracebacks(t *testing.T) {
	for name, test := range map[string]struct {
		source, message string
		line            int
	}{
		"read":      {"def f(a):\n  return a[0][3] + 1\nf([[1, 2]])\n", "IndexError: index 3 is out of range for length 2", 2},
		"store":     {"a = [1]\na[-2] = 0\n", "IndexError: index -2 is out of range for length 1", 2},
		"method":    {"from collections import deque\ndeque().popleft()\n", "IndexError: pop from an empty deque", 2},
		"operator":  {"a = 1\nb = 'x'\na += b\n", "TypeError: unsupported operand", 3},
		"name":      {"def f():\n  a += b\nf()\n", "UnboundLocalError", 2},
		"chained":   {"try:\n  {}[1]\nexcept KeyError:\n  (1, 2)[0] = 1\n", "TypeError", 4},
		"recursion": {"def f(n):\n  return f(n + 1)\nf(0)\n", "RecursionError", 2},
		"limit":     {"import sys\nsys.setrecursionlimit(150)\ndef f(n):\n  return f(n + 1)\nf(0)\n", "RecursionError", 4},
		"thread":    {"import threading\ndef f():\n  [][0]\nthreading.Thread(target=f).start()\n", "IndexError: index 0", 3},
		"exit code": {"import sys\nsys.exit(3)\n", "3", 2},
	} {
		t.Run(name, func(t *testing.T) {
			r := recordAndCompare(t, newProgram(test.source), newJob(""))
			fault, last := r.Fault, len(r.Steps)-1
			if fault == nil || !fault.IsFatal || fault.Step != last || fault.Line != test.line || !strings.Contains(fault.Message, test.message) {
				t.Fatalf("fault %+v, expected %q at line %d in step %d", fault, test.message, test.line, last)
			}
			if line := r.Sites[r.Steps[last].Site].Line; int(line) != test.line {
				t.Errorf("the last step is at line %d, expected %d", line, test.line)
			}
		})
	}
}

func TestSyntaxErrorIsCompileError(t *testing.T) {
	_, err := Build(t.Context(), builder, newProgram("def f(:\n"))
	if _, is := errors.AsType[*toolchain.CompileError](err); !is {
		t.Errorf("error %v, expected a CompileError", err)
	}
}

func TestEncodingsAndFileIO(t *testing.T) {
	const body = "if 1:\n\ttext = open('a.in').read() + '%s'\n\topen('a.out', 'w').write(text)\n"
	for name, source := range map[string]string{
		"GBK":          "# coding: gbk\n" + fmt.Sprintf(body, "\xcd\xf8"),
		"BOM and CRLF": "\ufeff#\r\n" + strings.ReplaceAll(fmt.Sprintf(body, "网"), "\n", "\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob("")
			job.Files, job.OutputFile = map[string][]byte{"a.in": []byte("x")}, "a.out"
			r := recordAndCompare(t, newProgram(source), job)
			if actual, expected := formatSteps(r)+" "+formatState(r, len(r.Steps)-1), "2 3 4 state text='x网'"; actual != expected {
				t.Errorf("%q, expected %q", actual, expected)
			}
		})
	}
}

func TestUnclosedFileIsFlushedAtExit(t *testing.T) {
	for _, source := range []string{
		"file = open('a.out', 'w')\ndef main():\n  file.write('7')\nmain()\n",
		"class Writer:\n  def __init__(self):\n    self.files = [open('a.out', 'w')]\nWriter().files[0].write('7')\n",
	} {
		job := newJob("")
		job.OutputFile = "a.out"
		if r := recordAndCompare(t, newProgram(source), job); string(r.Outcome.Output) != "7" {
			t.Errorf("output %q, expected 7", r.Outcome.Output)
		}
	}
}

func TestNamespacesHaveNoNewNames(t *testing.T) {
	source := "import sys\ndef f(a):\n  print(locals())\n  print(dir())\nf(1)\nprint(sorted(globals()), sys.argv[1:], __name__)\n"
	recordAndCompare(t, newProgram(source), newJob(""))
}

func TestVariables(t *testing.T) {
	r := recordSource(t, "import sys\nread = sys.stdin.readline\nclass C: pass\ndef f(p, a):\n  t = (p, 'ab')\n  u = (p, a)\nv = 1\nf(v, [])\nv = {}\n")
	expected := []recording.Variable{
		{Name: "v"}, {Name: "p", Function: "f", IsParameter: true, IsScalar: true}, {Name: "a", Function: "f", IsParameter: true},
		{Name: "t", Function: "f", IsScalar: true}, {Name: "u", Function: "f"},
	}
	if !slices.Equal(r.Variables, expected) || !slices.Equal(r.Globals, []int32{0}) {
		t.Errorf("variables %v with globals %v, expected %v", r.Variables, r.Globals, expected)
	}
}

func TestKinds(t *testing.T) {
	r := recordSource(t, "import collections, heapq\nq = collections.deque()\nh = []\nheapq.heappush(h, 1)\ns = []\nc = 'x'\nb = 2**64\n")
	r.Memory.Seek(len(r.Steps) - 1)
	kinds := map[string]recording.Kind{"q": recording.Queue, "h": recording.Heap, "s": recording.Sequence, "c": recording.Character, "b": recording.Opaque}
	for name, expected := range kinds {
		if actual := readGlobal(t, r, name).Kind(); actual != expected {
			t.Errorf("%s has kind %d, expected %d", name, actual, expected)
		}
	}
}

// findAccessedElements returns the indexes of the elements of v that step reads, or that it writes.
func findAccessedElements(r *recording.Recording, step int, v recording.Value, isWrite bool) []int {
	indexes := map[int]bool{}
	for _, a := range r.Memory.AppendAccesses(nil, step) {
		for i := range v.Len() {
			if a.IsWrite == isWrite && a.Overlaps(v.Element(i).Span()) {
				indexes[i] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(indexes))
}

func TestAccessesIncludeReadsAndUnchangedStores(t *testing.T) {
	r := recordSource(t, "dp = [[0] * 4]\ndp[0][2] = dp[0][0] + dp[0][-1]\n")
	r.Memory.Seek(1)
	row := readGlobal(t, r, "dp").Element(0)
	reads, writes := findAccessedElements(r, 1, row, false), findAccessedElements(r, 1, row, true)
	if !slices.Equal(reads, []int{0, 3}) || !slices.Equal(writes, []int{2}) {
		t.Errorf("reads %v and writes %v, expected [0 3] and [2]", reads, writes)
	}
	if start, stride := row.Layout(); start+2*stride != row.Element(2).Span().Start {
		t.Errorf("layout %d, %d does not give element 2 at %v", start, stride, row.Element(2).Span())
	}
}

func TestMemoizedFunctionIsMap(t *testing.T) {
	source := "from functools import lru_cache\n@lru_cache(None)\ndef f(r, c):\n  return r and f(r - 1, c) + 2\nf(2, 0)\nf(1, 0)\nf.cache_clear()\n"
	r := recordAndCompare(t, newProgram(source), newJob(""))
	last := len(r.Steps) - 1
	if actual, expected := formatState(r, last-1), "state f={(0 0):0 (1 0):2 (2 0):4}"; actual != expected {
		t.Errorf("%q, expected %q", actual, expected)
	}
	if reads := findAccessedElements(r, last-1, readGlobal(t, r, "f"), false); !slices.Equal(reads, []int{1}) {
		t.Errorf("the cache hit reads entries %v, expected [1]", reads)
	}
	if actual := formatState(r, last); actual != "state f={}" {
		t.Errorf("%q after cache_clear", actual)
	}
}

func TestStderrLengths(t *testing.T) {
	r := recordSource(t, "import sys\ndef f():\n  sys.stderr.write('@a')\nf()\nx = 1\nsys.stderr.write('@bc')\n")
	if expected := []recording.StderrLength{{Step: 4, Length: 2}, {Step: 7, Length: 5}}; !slices.Equal(r.StderrLengths, expected) {
		t.Errorf("%v, expected %v", r.StderrLengths, expected)
	}
}

func TestEndlessRunIsTruncated(t *testing.T) {
	r := recordSource(t, "n = 0\nwhile True:\n  try:\n    n += 1; text = 'x' * 999 + str(n)\n  except BaseException:\n    pass\n")
	if !r.IsTruncated || r.Fault != nil || r.Outcome.Status != sandbox.Finished || len(r.Steps) < 10_000 {
		t.Fatalf("truncated %t, fault %v, status %d, %d steps", r.IsTruncated, r.Fault, r.Outcome.Status, len(r.Steps))
	}
	r.Memory.Seek(3000)
	if n := readGlobal(t, r, "n").Integer(); n != 1000 {
		t.Errorf("n is %d after step 3000, expected 1000", n)
	}
}

func TestStepsBeforeTimeoutAreKept(t *testing.T) {
	job := newJob("")
	job.Time = time.Second
	r := recordJob(t, buildRecorder(t, newProgram("a = [1]\nsum(range(10**15))\n")), job)
	if actual := formatSteps(r); !r.IsTruncated || actual != "1 2" || formatState(r, 1) != "state a=[1]" {
		t.Errorf("truncated %t, steps %q", r.IsTruncated, actual)
	}
}
