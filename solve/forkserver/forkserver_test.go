package forkserver

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	test "boardlab/model/modeltest"
	"boardlab/solve/toolchain"
)

// Each source prints the number of calls of a recursion of depth n. It crashes for -1, and never ends for -2.
var sources = map[string]string{
	"a.c": `#include <stdio.h>
#include <stdlib.h>
volatile int calls;
void descend(int n) { calls++; if (n > 0) descend(n - 1); calls += 0; }
int main() { int n; scanf("%d", &n);
if (n == -1)
  abort();
while (n == -2) calls++;
descend(n); printf("%d\n", calls); }
`,
	"a.py": `calls = 0
def descend(n):
    global calls
    calls += 1
    if n > 0: descend(n - 1)
if (n := int(input())) == -1:
    raise ValueError
while n == -2: calls += 1
descend(n)
print(calls)
`,
}

func buildProgram(t testing.TB, name string, config Config) *Program {
	config.Builder, config.Megabytes = &toolchain.Builder{}, 256
	return test.Must(config.Build(t.Context(), toolchain.Program{Path: name, Source: sources[name], Trusted: true}))(t)
}

func newRequests(inputs ...string) (requests []Request) {
	for _, input := range inputs {
		requests = append(requests, Request{[]byte(input), 1_000_000})
	}
	return requests
}

func TestRunsAreIsolatedAndCounted(t *testing.T) {
	for name := range sources {
		program := buildProgram(t, name, Config{Profiles: true})
		results := test.Must(program.Run(t.Context(), newRequests("3", "-1", "-2", "500", "3")))(t)
		var summaries []string
		for _, result := range results {
			summaries = append(summaries, fmt.Sprintf("%d %q", result.Status, result.Output))
		}
		test.Equal(t, name, fmt.Sprint(summaries), `[0 "4\n" 1 "" 2 "" 0 "501\n" 0 "4\n"]`)
		if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
			continue
		}
		shallow, deep := results[0], results[3]
		test.Equal(t, name+": the same input has the same profile", fmt.Sprint(results[4]), fmt.Sprint(shallow))
		test.Equal(t, name+": work and depth grow", deep.Work > shallow.Work+490 && deep.StackDepth > shallow.StackDepth+490, true)
		crashBlock := slices.Index(program.BlockLines, 7)
		test.Equal(t, name+": executions of line 7", [2]int{shallow.BlockCounts[crashBlock], results[1].BlockCounts[crashBlock]}, [2]int{0, 1})
		if name == "a.c" {
			test.Equal(t, "the largest value stored", slices.Max(deep.MaxValues), 501)
		}
	}
}

func TestFileIO(t *testing.T) {
	for name, source := range map[string]string{
		"b.c":  "#include <stdio.h>\nint main() { freopen(\"x.in\", \"r\", stdin); freopen(\"x.out\", \"w\", stdout); putchar(getchar()); }",
		"b.py": "output = open('x.out', 'w')\noutput.write(open('x.in').read(1))",
	} {
		config := Config{Builder: &toolchain.Builder{}, FileIO: "x", Megabytes: 256}
		program := test.Must(config.Build(t.Context(), toolchain.Program{Path: name, Source: source}))(t)
		results := test.Must(program.Run(t.Context(), newRequests("ab", "c")))(t)
		test.Equal(t, name, string(results[0].Output)+string(results[1].Output), "ac")
	}
}

// BenchmarkSmallRuns compares the fork server with a sandboxed process for each input.
func BenchmarkSmallRuns(b *testing.B) {
	const batchLength = 100
	for _, name := range []string{"a.c", "a.py"} {
		for _, isPlain := range []bool{true, false} {
			b.Run(fmt.Sprintf("%s/plain=%v", name, isPlain), func(b *testing.B) {
				program, requests := buildProgram(b, name, Config{IsPlain: isPlain, Profiles: true}), slices.Repeat(newRequests("9"), batchLength)
				for b.Loop() {
					test.Must(program.Run(b.Context(), requests))(b)
				}
				b.ReportMetric(float64(b.N*batchLength)/b.Elapsed().Seconds(), "runs/s")
			})
		}
	}
}
