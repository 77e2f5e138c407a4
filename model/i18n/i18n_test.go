package i18n

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

const root = "../.."

func TestNumbersAndWordsAgree(t *testing.T) {
	Use(English)
	if got := T("%d of %d {pair|pairs}, 100%% in %d {round|rounds}", 2, 1, 3); got != "2 of 1 pair, 100% in 3 rounds" {
		t.Error(got)
	}
}

// prose matches what reads like words for a user: a capitalised word, or two words in a row.
var prose = regexp.MustCompile(`^[A-Z][a-z]+…?$|[A-Za-z]{2,} [a-z]{2,}`)

// notForTranslation is text for scripts and shells, and the names on keys.
var notForTranslation = regexp.MustCompile(`^(Boardlab|Polygon|Value|English|Esc|Enter|Error|Python|Java|Go|Hydro|Luogu|go build|sum first_error .*|for \(long long .*|(boards\n)?(rows cols|cols rows)[ \n](?s:.*)\n|Main|runtime: out of memory|swap %d.*\n|no swap\n)$|^\n  boardlab|^<(svg|tr|img)`)

// speaksToPrograms are the files whose literals are the words of a file format.
var speaksToPrograms = []string{"picture/svg.go", "picture/tikz.go", "picture/pdf.go", "mutation/mutate.go", "manifest/manifest.go", "picture/pdftext.go", "export/deck.go",
	"writer/checker.go", "writer/kattischecker.go", "programs/protocols.go", "manifest/xml.go", "writer/polygonstatement.go",
	"formula/symbols.go", "formula/table.go", "latex/commands.go", "latex/scanner.go", "markdown/image.go", "statement/language.go", "syntax/highlight.go",
	"custom/validatorsteps.go", "native/assembly.go", "native/debuginfo.go", "native/executable.go", "native/fault.go", "native/value.go", "python/python.go",
	"constraint/cpp.go", "constraint/terms.go"}

// bundledProgram matches the C++ programs that are shown with each lineComment translated.
var (
	bundledProgram = regexp.MustCompile(`/puzzles/solutions/.*\.cpp$|/(clear|pairs|line)\.cpp\.tmpl$`)
	lineComment    = regexp.MustCompile(`(?m)// (.*?)(?: //@.*)?\r?$`)
)

// catalogues returns the paths of this package's catalogue, and of the kinds'.
func catalogues() []string {
	kinds, _ := filepath.Glob(root + "/solve/kinds/*/zh.toml")
	return append(kinds, root+"/model/i18n/zh.toml")
}

// homeOf returns the catalogue for the words of a file: a kind's own, for its code and its examples, or the shared one.
func homeOf(path string) string {
	all := catalogues()
	for _, catalogue := range all {
		folder := filepath.Dir(catalogue)
		if filepath.Dir(path) == folder || strings.HasPrefix(path, root+"/puzzles/"+filepath.Base(folder)) {
			return catalogue
		}
	}
	return all[len(all)-1]
}

// texts returns every text that is marked for translation with its catalogue, and reports any prose that is not marked.
func texts(t *testing.T) map[string]string {
	found := map[string]string{}
	add := func(path, text string) {
		if home, seen := found[text]; seen && home != homeOf(path) {
			path = ""
		}
		found[text] = homeOf(path)
	}
	inspect := func(path string, node ast.Node) bool {
		isEncoder := slices.Contains(speaksToPrograms, filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path))
		switch node := node.(type) {
		case *ast.CallExpr:
			if name := fmt.Sprint(node.Fun); name == "&{i18n T}" || name == "&{i18n N}" || name == "&{i18n Errorf}" || name == "T" && filepath.Base(path) == "i18n.go" {
				literal, isLiteral := node.Args[0].(*ast.BasicLit)
				if !isLiteral {
					t.Fatalf("%s: text to translate must be a literal", path)
				}
				text, _ := strconv.Unquote(literal.Value)
				add(path, text)
				literal.Value = `""`
			}
		case *ast.Field:
			if node.Tag != nil {
				tag, _ := strconv.Unquote(node.Tag.Value)
				add(path, reflect.StructTag(tag).Get("help"))
				node.Tag = nil
			}
		case *ast.BasicLit:
			if text, _ := strconv.Unquote(node.Value); prose.MatchString(text) && !notForTranslation.MatchString(text) && !isEncoder {
				t.Errorf("%s: %q is not marked for translation", path, text)
			}
		}
		return true
	}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		switch {
		case strings.HasSuffix(path, "_test.go"), strings.HasSuffix(filepath.Dir(path), "test"):
		case filepath.Ext(path) == ".go":
			var source *ast.File
			source, err = parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err == nil {
				ast.Inspect(source, func(node ast.Node) bool { return inspect(path, node) })
			}
		case bundledProgram.MatchString(filepath.ToSlash(path)):
			var source []byte
			source, err = os.ReadFile(path)
			for _, match := range lineComment.FindAllSubmatch(source, -1) {
				add(path, string(match[1]))
			}
		case filepath.Ext(path) == ".toml" && filepath.Base(filepath.Dir(path)) == "puzzles":
			var puzzle struct {
				Title     string
				Statement struct{ Text string }
				Board     []struct{ Name, Notes, Before, After, Speaker, Bookmarks string }
			}
			_, err = toml.DecodeFile(path, &puzzle)
			add(path, puzzle.Title)
			add(path, puzzle.Statement.Text)
			for _, board := range puzzle.Board {
				for _, text := range []string{board.Name, board.Notes, board.Before, board.After, board.Speaker} {
					add(path, text)
				}
				for bookmark := range strings.Lines(board.Bookmarks) {
					_, caption, _ := strings.Cut(strings.TrimSpace(bookmark), " ")
					add(path, caption)
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	delete(found, "")
	return found
}

var verb = regexp.MustCompile(`%(?:\[(\d+)\])?[\d.]*([a-z%])`)

// arguments returns the verb that a format applies to each of its arguments.
func arguments(format string) map[int]string {
	verbs, next := map[int]string{}, 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[1] != "" {
			next, _ = strconv.Atoi(match[1])
		}
		if match[2] != "%" {
			verbs[next] = match[2]
			next++
		}
	}
	return verbs
}

func TestEveryTextIsTranslated(t *testing.T) {
	used := texts(t)
	for _, path := range catalogues() {
		catalogue, name := map[string]string{}, strings.TrimPrefix(path, root+"/")
		if _, err := toml.DecodeFile(path, &catalogue); err != nil {
			t.Fatal(err)
		}
		for _, english := range slices.Sorted(maps.Keys(used)) {
			switch translated := catalogue[english]; {
			case used[english] != path:
			case translated == "":
				t.Errorf("%s missing: %q", name, english)
			case !maps.Equal(arguments(english), arguments(translated)):
				t.Errorf("%q and %q take different values", english, translated)
			case strings.Count(english, "\n") != strings.Count(translated, "\n"):
				t.Errorf("%q and %q have different numbers of lines", english, translated)
			}
		}
		for english := range catalogue {
			if used[english] != path {
				t.Errorf("%s unused: %q", name, english)
			}
		}
	}
}
