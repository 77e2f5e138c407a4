package model

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// TraceConfig is how a lesson steps a recorded program.
type TraceConfig struct {
	// Overlay is read by ParseArrayChoices, and Bookmarks by ParseBookmarks.
	Overlay, Bookmarks string
	Stride             Stride
}

// Stride is where stepping stops in a recorded program. It also stops at every bookmark, and at a fault.
type Stride = option

// The strides.
const (
	ByWrite Stride = iota
	ByLine
	OverCalls
	ByIteration
	ByBookmark
)

// StrideChoice declares TraceConfig.Stride.
var StrideChoice = &Choice{"stride", i18n.N("Step by"), []i18n.Option{
	{Name: "write", Label: i18n.N("write to the array")}, {Name: "line", Label: i18n.N("source line")}, {Name: "over", Label: i18n.N("line, over calls")},
	{Name: "iteration", Label: i18n.N("loop iteration")}, {Name: "bookmark", Label: i18n.N("bookmark")},
}, func(l *Lesson) *option { return &l.Stride }}

// RecordedSolution is a Solution whose steps come from recording a program, which is slow.
type RecordedSolution interface {
	RecordSteps(context.Context, TraceConfig) (scene.Sequence, error)
}

// NoArray, as the name of the first ArrayChoice, leaves the board bare.
const NoArray = "none"

// MaxArrayChoices is the most arrays that are shown together.
const MaxArrayChoices = 4

// ArrayChoice names an array to show.
type ArrayChoice struct {
	Name string
	// HasCorner says that Corner is the subscripts of the element on the board's top left cell. Otherwise they are inferred.
	HasCorner    bool
	Corner       [2]int
	IsTransposed bool
}

// ParseArrayChoices reads a list such as "dist[1][1] transposed, seen". The first array goes on the board, and the others beside it.
func ParseArrayChoices(text string) (choices []ArrayChoice, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	pattern := regexp.MustCompile(`^\s*([^\s\[\]]+)\s*(?:\[\s*(-?\d{1,6})\s*\]\s*\[\s*(-?\d{1,6})\s*\]\s*((?i:transposed))?)?\s*$`)
	for item := range strings.SplitSeq(text, ",") {
		match := pattern.FindStringSubmatch(item)
		if match == nil {
			return nil, i18n.Errorf("%q is not an array's name, or a name with the subscripts of the top left cell, such as dist[1][1]",
				strings.TrimSpace(item))
		}
		choice := ArrayChoice{Name: match[1], HasCorner: match[2] != "", IsTransposed: match[4] != ""}
		choice.Corner[0], _ = strconv.Atoi(match[2])
		choice.Corner[1], _ = strconv.Atoi(match[3])
		choices = append(choices, choice)
	}
	if len(choices) > MaxArrayChoices {
		return nil, i18n.Errorf("at most %d arrays can be shown together", MaxArrayChoices)
	}
	return choices, nil
}

// FormatArrayChoices is the inverse of ParseArrayChoices.
func FormatArrayChoices(choices []ArrayChoice) string {
	items := make([]string, len(choices))
	for i, choice := range choices {
		items[i] = choice.Name
		if choice.HasCorner {
			items[i] += fmt.Sprintf("[%d][%d]", choice.Corner[0], choice.Corner[1])
		}
		if choice.IsTransposed {
			items[i] += " transposed"
		}
	}
	return strings.Join(items, ", ")
}

// Bookmark is the Count-th execution of a source line, which is the same step under any compiler.
type Bookmark struct {
	Line, Count int
	// IsQuestion has the class predict the value that the step writes.
	IsQuestion bool
	Caption    string
}

// ParseBookmarks reads lines such as "22:3 A caption", or "22:3? A question".
func ParseBookmarks(text []byte) (bookmarks []Bookmark, err error) {
	pattern := regexp.MustCompile(`^([1-9]\d{0,8})\s*:\s*([1-9]\d{0,8})(\?)?(?:\s+(.*))?$`)
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		match := pattern.FindStringSubmatch(line)
		if match == nil {
			return nil, AtLine(i+1, i18n.Errorf("a bookmark is a source line, a colon, which execution of that line, and a caption, as in 22:3 The first step"))
		}
		bookmark := Bookmark{IsQuestion: match[3] != "", Caption: match[4]}
		bookmark.Line, _ = strconv.Atoi(match[1])
		bookmark.Count, _ = strconv.Atoi(match[2])
		bookmarks = append(bookmarks, bookmark)
	}
	return bookmarks, nil
}

// FormatBookmarks is the inverse of ParseBookmarks.
func FormatBookmarks(bookmarks []Bookmark) string {
	var text strings.Builder
	for _, bookmark := range bookmarks {
		anchor := fmt.Sprintf("%d:%d", bookmark.Line, bookmark.Count)
		if bookmark.IsQuestion {
			anchor += "?"
		}
		text.WriteString(strings.Join(strings.Fields(anchor+" "+bookmark.Caption), " ") + "\n")
	}
	return text.String()
}
