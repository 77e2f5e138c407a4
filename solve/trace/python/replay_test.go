package python

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"boardlab/solve/trace/recording"
)

// mutations are statements in which L is a list, Q a deque, D a dict, S a set, B a byte array, I an index and V a value.
// They are separated by newlines and bars.
const mutations = `L.append(V)|L.append(V)|L.extend([V, V])|L.extend(L[-1] for _ in range(2))|L += [V]|L *= I % 3|L.insert(I, V)|L.pop()|L.pop(I)
L.remove(V)|L.reverse()|L.sort()|L[I] = V|L[I] += V|L[I], L[I] = L[I], V|L[I:I] = [V, V]|L[::2] = L[::-2]|del L[I]|del L[I:I]|del L[::2]|x, *L[I:] = V, V
L = L[I:]|rows[I] = [V] * 9|rows[I] += [V]|rows[I] = rows[I]|node.items = [V, V]|node.value += V|x, L[I] = V, V|L[I] = (x := V)|for L[I] in V, V: pass
bisect.insort(L, V)|heappush(L, V)|heappop(L)|heapify(L)|heapreplace(L, V)|heappush(heap, I)|heappush(heap, I)|heappush(heap, I)|heappop(heap)
Q.append(V)|Q.appendleft(V)|Q.extend([V, V])|Q.extendleft([V, V])|Q.pop()|Q.popleft()|Q.rotate(I)|Q[I] = V|del Q[I]|Q.insert(I, V)|Q += [V]
D[V] = V|D[V] = V|D[I] += 1|x = D[V]|del D[I]|D.pop(I, 0)|D.popitem()|D.setdefault(V, V)|D.update({V: V, I: V})|x = D.get(I)
S.add(V)|S.add(V)|S.discard(V)|S.remove(I)|S.pop()|S ^= {V, V}|S -= {V}|S.update([V, I])
B.append(I + 9)|B[I] = 200|B.extend([1, 2])|B.pop(I)|B.reverse()|del B[I:I]|B[I:I] = B[:1]`

func generateProgram(random *rand.Rand) string {
	choices := map[string][]string{
		"L": {"a", "b", "rows[0]", "rows[-1]", "node.items"}, "Q": {"queue", "window"}, "D": {"table", "counts", "defaults"}, "S": {"seen"},
		"B": {"flags", "numbers"}, "I": {"0", "0", "1", "2", "3", "-1", "-2", "5"}, "V": {"0", "1", "1", "2", "7", "1.0", "True", "10**12", "(1, 2)", "-3.5"},
	}
	var source strings.Builder
	source.WriteString(`import bisect
from array import array
from collections import Counter, defaultdict, deque
from heapq import *
from types import SimpleNamespace
from oracle import check
a, b, heap, rows, node = [1, 2, 3], [], [], [[0] * 3] * 2 + [[4]], SimpleNamespace(items=[], value=0)
queue, window, table, counts, defaults, seen = deque(), deque(maxlen=3), {}, Counter(), defaultdict(int), set()
flags, numbers = bytearray(2), array("i", [300, 400])
`)
	statements, placeholder := strings.Split(strings.ReplaceAll(mutations, "|", "\n"), "\n"), regexp.MustCompile(`\b[LQDSBIV]\b`)
	for range 600 {
		statement := placeholder.ReplaceAllStringFunc(statements[random.IntN(len(statements))], func(name string) string {
			return choices[name][random.IntN(len(choices[name]))]
		})
		fmt.Fprintf(&source, "try:\n  %s\nexcept (LookupError, TypeError, ValueError): pass\ncheck()\n", statement)
	}
	return source.String()
}

// collectScalars adds the text of each scalar and the length of each container that v reaches, by address.
func collectScalars(v recording.Value, texts map[recording.Span]string) {
	if !v.Kind().HasElements() || v.Kind() == recording.String || v.Kind() == recording.Record && v.FieldName(0) == "" {
		texts[v.Span()] = formatValue(v, 0)
		return
	}
	texts[v.Span()], texts[v.Header()] = fmt.Sprint(v.Header()), fmt.Sprint(v.Len())
	for i := range v.Len() {
		collectScalars(v.Element(i), texts)
	}
}

func TestRandomMutationsReplayExactlyAndAreWrites(t *testing.T) {
	for seed := range uint64(3) {
		r := checkStates(t, generateProgram(rand.New(rand.NewPCG(seed, 0))), "")
		var previous map[recording.Span]string
		for step := range r.Steps {
			r.Memory.Seek(step)
			current, accesses := map[recording.Span]string{}, r.Memory.AppendAccesses(nil, step)
			for _, variable := range r.Globals {
				collectScalars(r.Memory.Read(variable, recording.NoCall), current)
			}
			for span, text := range current {
				isWritten := slices.ContainsFunc(accesses, func(a recording.Access) bool { return a.IsWrite && a.Overlaps(span) })
				if old, existed := previous[span]; existed && old != text && !isWritten {
					t.Fatalf("seed %d: line %d changes %s to %s without a write", seed, r.Sites[r.Steps[step].Site].Line, old, text)
				}
			}
			previous = current
		}
	}
}

func TestCorruptLogIsErrorOrReadable(t *testing.T) {
	source := "from collections import deque\ndef f(q):\n  q.appendleft((1, 'ab'))\n  yield q.pop()\n" +
		"d = {1: [0.5] * 9}\nd[2] = list(f(deque([1])))\ndel d[1]\n[][0]\n"
	built := buildRecorder(t, newProgram(source)).(*recorder)
	outcome, err := built.run(t.Context(), newJob(""))
	if err != nil {
		t.Fatal(err)
	}
	random, original, errorCount := rand.New(rand.NewPCG(1, 0)), outcome.Log, 0
	for range 3000 {
		outcome.Log = slices.Clone(original[:len(original)-random.IntN(2)*random.IntN(len(original)-4)])
		for range 1 + random.IntN(2) {
			word := []uint32{random.Uint32N(16), random.Uint32N(400), -random.Uint32N(9), random.Uint32() | 1<<30}[random.IntN(4)]
			binary.LittleEndian.PutUint32(outcome.Log[random.IntN(len(outcome.Log)/4)*4:], word)
		}
		r, err := decodeLog(&built.program, outcome)
		if err != nil {
			errorCount++
			continue
		}
		for step := range r.Steps {
			formatState(r, step)
			r.Memory.AppendAccesses(nil, step)
		}
	}
	if errorCount == 0 {
		t.Error("no corrupt log was an error")
	}
}

func BenchmarkRecordBFS(b *testing.B) {
	built := buildRecorder(b, newProgram(readTestFile(b, "bfs.py")))
	for _, size := range []int{50, 200} {
		b.Run(fmt.Sprintf("%dx%d", size, size), func(b *testing.B) {
			job := newJob(fmt.Sprintln(size, size) + strings.Repeat(strings.Repeat(".", size)+"\n", size))
			var r *recording.Recording
			for b.Loop() {
				r = recordJob(b, built, job)
			}
			b.ReportMetric(float64(len(r.Steps)), "steps")
			b.ReportMetric(float64(r.Outcome.CPU.Milliseconds()), "python-cpu-ms")
		})
	}
}
