package native

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

// testBuilder is shared, so that the runtime and the precompiled header are built once.
var testBuilder = &toolchain.Builder{}

func newJob(input string) sandbox.Job {
	return sandbox.Job{Limits: sandbox.Limits{Time: time.Minute, Megabytes: 512}, Stdin: []byte(input), MaxOutputBytes: 1 << 20}
}

func buildFile(t testing.TB, builder *toolchain.Builder, path string) recording.Recorder {
	t.Helper()
	r, err := Build(t.Context(), builder, toolchain.Program{Path: path, Trusted: true})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func recordJob(t testing.TB, r recording.Recorder, job sandbox.Job) *recording.Recording {
	t.Helper()
	result, err := r.Record(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func readLines(t testing.TB, path string) []string {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(source), "\n")
}

func getTestPath(name string) string { return filepath.Join("testdata", name) }

// formatValue returns v as text. Only the first elements of a long container are shown.
func formatValue(v recording.Value, depth int) string {
	const maxElementCount, maxDepth = 12, 5
	switch v.Kind() {
	case recording.Unset:
		return "unset"
	case recording.Integer:
		return strconv.FormatInt(v.Integer(), 10)
	case recording.Boolean:
		return string("FT"[v.Integer()])
	case recording.Character:
		return strings.Trim(strconv.QuoteRune(rune(v.Integer())), "'")
	case recording.Real:
		return fmt.Sprint(v.Float())
	case recording.Opaque:
		return "<" + v.Text() + ">"
	}
	var elements []string
	for i := 0; i < min(v.Len(), maxElementCount) && depth < maxDepth; i++ {
		text := formatValue(v.Element(i), depth+1)
		if v.Kind() == recording.Map {
			text = formatValue(v.Key(i), depth+1) + ":" + text
		} else if v.Kind() == recording.Record && v.FieldName(i) != "" {
			text = v.FieldName(i) + ":" + text
		}
		elements = append(elements, text)
	}
	if v.Len() > maxElementCount {
		elements = append(elements, fmt.Sprintf("of %d", v.Len()))
	}
	if v.Kind() == recording.String {
		return `"` + strings.Join(elements, "") + `"`
	}
	prefix := map[recording.Kind]string{recording.Queue: "queue", recording.Stack: "stack", recording.Heap: "heap", recording.Set: "set", recording.Map: "map"}
	if v.Kind() == recording.Record {
		return "{" + strings.Join(elements, " ") + "}"
	}
	return prefix[v.Kind()] + "[" + strings.Join(elements, " ") + "]"
}

// readVariable returns the innermost variable of that name after step, or nil.
func readVariable(r *recording.Recording, step int, name string) recording.Value {
	r.Memory.Seek(step)
	for _, variable := range slices.Backward(slices.Concat(r.Globals, r.Sites[r.Steps[step].Site].Locals)) {
		if r.Variables[variable].Name == name {
			return r.Memory.Read(variable, r.Steps[step].Call)
		}
	}
	return nil
}

func TestMain(m *testing.M) {
	directory, err := os.MkdirTemp("", "boardlab-native-")
	if err != nil {
		panic(err)
	}
	testBuilder.CacheDirectory = directory
	m.Run()
	_ = os.RemoveAll(directory) // it is temporary
}

// findLastStep returns the last step on line, or -1.
func findLastStep(r *recording.Recording, line int) int {
	for step, s := range slices.Backward(r.Steps) {
		if int(r.Sites[s.Site].Line) == line {
			return step
		}
	}
	return -1
}

// visitScalars calls visit for each scalar in v, with the expression that names it.
func visitScalars(v recording.Value, expression string, visit func(expression string, scalar recording.Value)) {
	const maxElementCount, maxExpressionLength = 80, 30
	if !v.Kind().HasElements() {
		visit(expression, v)
	}
	for i := 0; i < min(v.Len(), maxElementCount) && len(expression) < maxExpressionLength; i++ {
		visitScalars(v.Element(i), fmt.Sprintf("%s[%d]", expression, i), visit)
	}
}

// visitVariables calls visitScalars for each variable that is in scope after step.
func visitVariables(r *recording.Recording, step int, visit func(expression string, scalar recording.Value)) {
	r.Memory.Seek(step)
	for _, variable := range slices.Concat(r.Globals, r.Sites[r.Steps[step].Site].Locals) {
		visitScalars(r.Memory.Read(variable, r.Steps[step].Call), r.Variables[variable].Name, visit)
	}
}

// newOpenMaze returns an input of bfs.cpp that has no walls.
func newOpenMaze(size int) string {
	return fmt.Sprintf("%d %[1]d\n%s", size, strings.Repeat(strings.Repeat(".", size)+"\n", size))
}
