// Package modeltest has what the tests of several packages share: random boards, and comparisons.
package modeltest

import (
	"flag"
	"os"
	"slices"
	"strings"
)

// T is a test, or one run of a property.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must unwraps a result whose error would end the test.
func Must[V any](value V, err error) func(T) V {
	return func(t T) V {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return value
	}
}

// Equal ends the test unless two values are equal.
func Equal[V comparable](t T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// Contains ends the test unless a text has all the parts.
func Contains(t T, got string, parts ...string) {
	t.Helper()
	if slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(got, part) }) {
		t.Fatalf("got %q, want it to contain %q", got, parts)
	}
}

var update = flag.Bool("update", false, "rewrite the golden files")

// Golden ends the test unless a text is that of a file.
func Golden(t T, path, got string) {
	t.Helper()
	if *update {
		Equal(t, "writing", os.WriteFile(path, []byte(got), 0o644), nil)
	}
	Equal(t, path+" (-update rewrites it)", got, string(Must(os.ReadFile(path))(t)))
}
