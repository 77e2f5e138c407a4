package syntax

import (
	"fmt"
	"strings"
	"testing"

	test "boardlab/model/modeltest"
)

func TestHighlightClassifiesTokensAcrossLines(t *testing.T) {
	for _, c := range []struct{ language, source, expected string }{
		{"cpp", "#define N 10\n\nif (a) // 注释", "[[{#define  6} {N  0} {10 3}] [] [{if  1} {(a)  0} {// 注释 5}]]"},
		{"cpp", "/* if\nint */ long long s = \"//\";", "[[{/* if 5}] [{int */  5} {long long  2} {s =  0} {\"//\" 4} {; 0}]]"},
		{"python", "def f(): # x\n'''a\nb''' // None", "[[{def  1} {f():  0} {# x 5}] [{'''a 4}] [{b'''  4} {//  0} {None 3}]]"},
		{"python", "", "[[]]"},
	} {
		test.Equal(t, c.source, fmt.Sprint(Highlight(strings.Split(c.source, "\n"), c.language)), c.expected)
	}
}
