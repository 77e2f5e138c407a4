package native

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

const testInput = "first line\n1 2 3 4 5 6 7\nend\n"

// annotatedOutputs has the output of each program in testdata whose comments say what the last step on their line gives.
var annotatedOutputs = map[string]string{
	"containers.cpp": "11\n", "functions.cpp": "100000\n", "pointers.c": "1\n", "pragmas.cpp": "3\n", "accesses.cpp": "0\n",
}

func TestAnnotatedPrograms(t *testing.T) {
	for name := range annotatedOutputs {
		t.Run(name, func(t *testing.T) {
			r := recordJob(t, buildFile(t, testBuilder, getTestPath(name)), newJob(testInput))
			checkAnnotations(t, r, name)
			checkStructure(t, r)
		})
	}
}

func checkAnnotations(t *testing.T, r *recording.Recording, name string) {
	t.Helper()
	if output := strings.ReplaceAll(string(r.Outcome.Output), "\r", ""); output != annotatedOutputs[name] || r.Fault != nil || r.IsTruncated {
		t.Fatalf("output %q, fault %+v, stderr %q, truncated %t", output, r.Fault, r.Outcome.Stderr, r.IsTruncated)
	}
	for index, line := range readLines(t, getTestPath(name)) {
		_, comment, found := strings.Cut(line, " // ")
		if !found || line[0] == '#' {
			continue
		}
		step := findLastStep(r, index+1)
		if step < 0 {
			t.Errorf("line %d has no step", index+1)
			continue
		}
		for expected := range strings.SplitSeq(comment, "; ") {
			subject, _, _ := strings.Cut(expected, " ")
			if actual := subject + " " + describeStep(r, step, subject); actual != expected {
				t.Errorf("line %d: got %s, expected %s", index+1, actual, expected)
			}
		}
	}
}

// describeStep returns the calls, the accesses to elements, the length of standard error, or the variable subject.
func describeStep(r *recording.Recording, step int, subject string) string {
	var words []string
	switch subject {
	case "calls":
		for call := r.Steps[step].Call; call != recording.NoCall; call = r.Calls[call].Parent {
			words = slices.Insert(words, 0, r.Calls[call].Function)
		}
		return strings.Join(words, " ")
	case "accesses":
		accesses := r.Memory.AppendAccesses(nil, step)
		visitVariables(r, step, func(expression string, scalar recording.Value) {
			for _, access := range accesses {
				if access.Overlaps(scalar.Span()) && strings.Contains(expression, "[") {
					words = append(words, map[bool]string{false: "read ", true: "write "}[access.IsWrite]+expression)
				}
			}
		})
		slices.Sort(words)
		return strings.Join(slices.Compact(words), ", ")
	case "stderr":
		if index := slices.IndexFunc(r.StderrLengths, func(l recording.StderrLength) bool { return l.Step == step }); index >= 0 {
			return strconv.Itoa(len(strings.ReplaceAll(string(r.Outcome.RawStderr[:r.StderrLengths[index].Length]), "\r", "")))
		}
	}
	if v := readVariable(r, step, subject); v != nil {
		return "= " + formatValue(v, 0)
	}
	return "is missing"
}

// checkStructure checks that a step is resumed exactly when a call has returned to it, and that no hidden name is shown.
func checkStructure(t *testing.T, r *recording.Recording) {
	t.Helper()
	lastLines := map[int32]int32{}
	for i, step := range r.Steps {
		site := r.Sites[step.Site]
		hasReturned := i > 0 && r.Calls[r.Steps[i-1].Call].Parent == step.Call
		if site.IsResumed != hasReturned && (hasReturned || r.Steps[i-1].Call == step.Call) && site.Line == lastLines[step.Call] {
			t.Fatalf("step %d on line %d: IsResumed is %t", i, site.Line, site.IsResumed)
		}
		lastLines[step.Call] = site.Line
	}
	for _, variable := range r.Variables {
		if strings.HasPrefix(variable.Name, "_") || slices.Contains([]string{"cin", "piecewise_construct", "npos", "stdin"}, variable.Name) {
			t.Errorf("the variable %s is not the user's", variable.Name)
		}
	}
}

func TestEveryChangeIsCoveredByAWrite(t *testing.T) {
	const maxStepCount = 400
	for _, name := range []string{"containers.cpp", "accesses.cpp"} {
		r := recordJob(t, buildFile(t, testBuilder, getTestPath(name)), newJob(testInput))
		previous := map[recording.Span]int64{}
		for step := range min(len(r.Steps), maxStepCount) {
			accesses, current := r.Memory.AppendAccesses(nil, step), map[recording.Span]int64{}
			visitVariables(r, step, func(expression string, scalar recording.Value) {
				span := scalar.Span()
				current[span] = scalar.Integer()
				isWritten := slices.ContainsFunc(accesses, func(a recording.Access) bool { return a.IsWrite && a.Overlaps(span) })
				if old, found := previous[span]; found && old != current[span] && !isWritten {
					t.Errorf("%s: step %d changes %s without a write", name, step, expression)
				}
			})
			previous = current
		}
	}
}

// TestLineCountsAgreeWithGcov compares the lines that end a statement. gcov can count a jump on the line of another continue.
func TestLineCountsAgreeWithGcov(t *testing.T) {
	for name, input := range map[string]string{"functions.cpp": testInput, "bfs.cpp": newOpenMaze(5)} {
		r := recordJob(t, buildFile(t, testBuilder, getTestPath(name)), newJob(input))
		counts := map[int]int{}
		for _, step := range r.Steps {
			if site := r.Sites[step.Site]; !site.IsResumed {
				counts[int(site.Line)]++
			}
		}
		path, _ := filepath.Abs(getTestPath(name))
		command := exec.CommandContext(t.Context(), "sh", "-c", `g++ -w --coverage -o main "$0" && ./main >/dev/null && gcov -t *.gcda`, path)
		command.Dir, command.Stdin = t.TempDir(), strings.NewReader(input)
		report, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		_, section, _ := strings.Cut(string(report), "Source:"+path)
		section, _, _ = strings.Cut(section, "Source:")
		matches := regexp.MustCompile(`(?m)^ *(\d+)\*?: *(\d+): +([^}\n].*;)(?: +//.*)?$`).FindAllStringSubmatch(section, -1)
		for _, match := range matches {
			line, _ := strconv.Atoi(match[2])
			if strconv.Itoa(counts[line]) != match[1] && !strings.HasSuffix(match[3], "continue;") {
				t.Errorf("%s:%d ran %d times, and gcov counts %s: %s", name, line, counts[line], match[1], match[3])
			}
		}
		if len(matches) < 10 {
			t.Errorf("%s: gcov reports only %d lines", name, len(matches))
		}
	}
}

func TestFaults(t *testing.T) {
	program := buildFile(t, testBuilder, getTestPath("faults.cpp"))
	checkFaults(t, program)
	t.Run("a crash after an out-of-range index", func(t *testing.T) {
		fault := recordJob(t, program, newJob("later")).Fault
		if !fault.IsFatal || fault.Earlier == nil || fault.Earlier.Line != fault.Line-1 || fault.Earlier.Message != "index 4 is out of range for length 3" {
			t.Errorf("the fault is %+v, after %+v", fault, fault.Earlier)
		}
	})
	t.Run("step limit", func(t *testing.T) {
		r := recordJob(t, program, newJob("loop"))
		if !r.IsTruncated || r.Fault != nil || len(r.Steps) != recording.MaxSteps {
			t.Fatalf("%d steps, truncated %t, fault %+v", len(r.Steps), r.IsTruncated, r.Fault)
		}
		finalSum := readVariable(r, len(r.Steps)-1, "sum").Integer()
		for _, step := range []int{100, 4_000_000, summaryStepCount - 1, summaryStepCount, 3 * summaryStepCount, 77} {
			if sum, expected := readVariable(r, step, "sum").Integer(), finalSum-int64(len(r.Steps)-1-step); sum != expected {
				t.Errorf("sum is %d after step %d, expected %d", sum, step, expected)
			}
		}
	})
	t.Run("log limit", func(t *testing.T) {
		if r := recordJob(t, program, newJob("log")); !r.IsTruncated || r.Fault != nil || len(r.Steps) >= recording.MaxSteps || len(r.Steps) == 0 {
			t.Errorf("%d steps, truncated %t, fault %+v", len(r.Steps), r.IsTruncated, r.Fault)
		}
	})
	t.Run("timeout", func(t *testing.T) {
		job := newJob("sleep")
		job.Time = 200 * time.Millisecond
		r := recordJob(t, program, job)
		line := slices.IndexFunc(readLines(t, getTestPath("faults.cpp")), func(line string) bool { return strings.Contains(line, "sleep(") }) + 1
		if !r.IsTruncated || r.Outcome.Status != sandbox.TimeLimitExceeded || findLastStep(r, line) != len(r.Steps)-1 {
			t.Errorf("%d steps, truncated %t, status %d", len(r.Steps), r.IsTruncated, r.Outcome.Status)
		}
	})
}

// checkFaults runs the cases that the comments of faults.cpp describe.
func checkFaults(t *testing.T, program recording.Recorder) {
	t.Helper()
	for index, line := range readLines(t, getTestPath("faults.cpp")) {
		match := regexp.MustCompile(`// (\w+): (fatal|survives) (.*)`).FindStringSubmatch(line)
		if match == nil {
			continue
		}
		t.Run(match[1], func(t *testing.T) {
			job := newJob(match[1])
			job.Megabytes = 256
			r := recordJob(t, program, job)
			expected := recording.Fault{Step: findLastStep(r, index+1), Line: index + 1, Message: match[3], IsFatal: match[2] == "fatal"}
			if r.Fault == nil || *r.Fault != expected {
				t.Fatalf("the fault is %+v, expected %+v; stderr is %q", r.Fault, expected, r.Outcome.Stderr)
			}
			if hasFinished := strings.HasPrefix(string(r.Outcome.Output), "done"); hasFinished == expected.IsFatal {
				t.Errorf("the output is %q", r.Outcome.Output)
			}
			if expected.IsFatal && expected.Step != len(r.Steps)-1 {
				t.Errorf("the fault is in step %d of %d", expected.Step, len(r.Steps))
			}
		})
	}
}

func writeSource(t *testing.T, name, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStepsOfLoopsAndCalls(t *testing.T) {
	const source = "\ufeffint total; // \xb5\xd8\xcd\xbc\r\n" + // a byte order mark, a comment in GBK, and CRLF
		"int get(int x) {\r\n" +
		"    return x;\r\n" +
		"}\r\n" +
		"int main() {\r\n" +
		"    for (int i = 0; i < 2; i++) total += i;\r\n" +
		"    total = get(1) + get(2);\r\n" +
		"    return 0;\r\n" +
		"}\r\n"
	r := recordJob(t, buildFile(t, testBuilder, writeSource(t, "steps.cpp", source)), newJob(""))
	checkSteps(t, r, "5 6i 6i 6i 7 2x 3x 7+ 2x 3x 7+ 8")
}

func TestGeneratedCodeHasNoSteps(t *testing.T) {
	const source = `#include <vector>
struct Node { std::vector<int> edges; };
int main() {
    {
        Node a[50];
        a[1] = a[0];
    }
    std::vector<std::vector<int>> b = {{1}, {2}};
    for (;;) {
        b.pop_back();
        if (b.empty()) break;
    }
    return b.size();
}`
	checkSteps(t, recordJob(t, buildFile(t, testBuilder, writeSource(t, "generated.cpp", source)), newJob("")), "3 5a 6a 7a 8b 10b 11b 10b 11b 13b 14b")
}

// checkSteps compares the line of each step, followed by + if it is resumed, and by its local variables.
func checkSteps(t *testing.T, r *recording.Recording, expected string) {
	t.Helper()
	var steps []string
	for _, step := range r.Steps {
		site := r.Sites[step.Site]
		text := fmt.Sprint(site.Line, map[bool]string{true: "+"}[site.IsResumed])
		for _, variable := range site.Locals {
			text += r.Variables[variable].Name
		}
		steps = append(steps, text)
	}
	if actual := strings.Join(steps, " "); actual != expected {
		t.Errorf("the steps are %s, expected %s", actual, expected)
	}
}

func TestReadersAndFiles(t *testing.T) {
	const source = `#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>
char copy[4];
int main() {
    char *mapped = (char *)mmap(0, 3, PROT_READ, MAP_PRIVATE, 0, 0);
    read(0, copy, 3);
    freopen("task.in", "r", stdin), freopen("task.out", "w", stdout);
    int number;
    scanf("%d", &number);
    printf("%c%d", mapped[1], number);
}`
	job := newJob("abc")
	job.Files, job.OutputFile = map[string][]byte{"task.in": []byte("42")}, "task.out"
	r := recordJob(t, buildFile(t, testBuilder, writeSource(t, "readers.cpp", source)), job)
	if text := formatValue(readVariable(r, len(r.Steps)-1, "copy"), 0); string(r.Outcome.Output) != "b42" || text != `[a b c \x00]` {
		t.Errorf("the output is %q, and copy is %s", r.Outcome.Output, text)
	}
}

func TestFreedBlocksAreReusedInALargeHeap(t *testing.T) {
	const source = `#include <vector>
int main() {
    std::vector<char> kept;
    for (int i = 0; i < 1500; i++) {
        std::vector<char> block(1 << 20, i);
        kept.assign(block.begin(), block.begin() + 2);
    }
}`
	r := recordJob(t, buildFile(t, testBuilder, writeSource(t, "reuse.cpp", source)), newJob(""))
	if last := readVariable(r, findLastStep(r, 6), "block").Element(1<<20 - 1).Integer(); r.Fault != nil || int8(last) != 1499%256-256 {
		t.Errorf("the last element is %d, and the fault is %+v", last, r.Fault)
	}
}

func TestUserCompilerCommand(t *testing.T) {
	const source = "int main() {\n    int version = __cplusplus / 100 + OFFSET;\n}"
	builder := &toolchain.Builder{CacheDirectory: testBuilder.CacheDirectory, Compilers: toolchain.Compilers{"cpp": "g++ -O3 -s -flto -std=c++11 -DOFFSET=1"}}
	r := recordJob(t, buildFile(t, builder, writeSource(t, "version.cpp", source)), newJob(""))
	if version := readVariable(r, findLastStep(r, 2), "version").Integer(); version != 2012 {
		t.Errorf("version is %d", version)
	}
}

func TestCompileErrorNamesTheSource(t *testing.T) {
	_, err := Build(t.Context(), testBuilder, toolchain.Program{Path: writeSource(t, "broken.cpp", "int main() {\n    return missing;\n}")})
	if compileError, is := errors.AsType[*toolchain.CompileError](err); !is || !strings.Contains(compileError.Message, "broken.cpp:2") {
		t.Errorf("the error is %v", err)
	}
}

func TestUnsupportedCompilers(t *testing.T) {
	for _, flags := range []string{"-D__clang__", "-U__x86_64__", "-U__linux__", "-m32"} {
		builder := &toolchain.Builder{CacheDirectory: testBuilder.CacheDirectory, Compilers: toolchain.Compilers{}.WithCppFlags(flags)}
		_, err := Build(t.Context(), builder, toolchain.Program{Path: getTestPath("bfs.cpp")})
		if _, is := errors.AsType[*UnsupportedError](err); !is {
			t.Errorf("with %s, the error is %v", flags, err)
		}
	}
}
