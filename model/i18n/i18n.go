// Package i18n puts Boardlab's words into the chosen language. The English text is the key into each catalogue.
package i18n

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/BurntSushi/toml"
	"github.com/jeandeaual/go-locale"
)

// Language is a language's two-letter code.
type Language string

// The languages that Boardlab speaks. System stands for whichever the user's system is set to.
const (
	System  Language = ""
	English Language = "en"
	Chinese Language = "zh"
)

// OwnName returns what a language calls itself.
func (l Language) OwnName() string {
	return map[Language]string{English: "English", Chinese: "简体中文"}[l]
}

//go:embed zh.toml
var chineseFile string

// chineseFiles are the catalogues: this package's, and those that kinds bring.
var chineseFiles = []string{chineseFile}

// AddChinese adds a catalogue, written in TOML. It must come before any text is translated.
func AddChinese(catalogue string) { chineseFiles = append(chineseFiles, catalogue) }

var chinese = sync.OnceValue(func() map[string]string {
	catalogue := map[string]string{}
	for _, file := range chineseFiles {
		if _, err := toml.Decode(file, &catalogue); err != nil {
			panic(err) // the files are embedded, and a test reads them
		}
	}
	return catalogue
})

var inChinese atomic.Bool

// Use switches every later text to the language.
func Use(language Language) {
	if language == System {
		code, _ := locale.GetLanguage() // a system that names no language gets English
		language = Language(code)
	}
	inChinese.Store(language == Chinese)
}

// Current returns the language in use.
func Current() Language {
	if inChinese.Load() {
		return Chinese
	}
	return English
}

// Lookup translates text that is data and not a literal, such as the notes of a bundled puzzle.
func Lookup(english string) string { return Current().Lookup(english) }

// Lookup is the function Lookup for l, whatever the current language is.
func (l Language) Lookup(english string) string {
	if l == Chinese {
		if translated, ok := chinese()[english]; ok {
			return translated
		}
	}
	return english
}

// T translates format and fills it in like fmt.Sprintf. "{pair|pairs}" agrees with the number before it.
func T(format string, args ...any) string {
	return fmt.Sprintf(agree(Lookup(format), args), args...)
}

// Errorf is T for errors; %w wraps.
func Errorf(format string, args ...any) error {
	return fmt.Errorf(agree(Lookup(format), args), args...)
}

func agree(format string, args []any) string {
	for {
		before, rest, found := strings.Cut(format, "{")
		if !found {
			return format
		}
		forms, after, _ := strings.Cut(rest, "}")
		word, plural, _ := strings.Cut(forms, "|")
		if verbs := strings.Count(strings.ReplaceAll(before, "%%", ""), "%"); args[verbs-1] != 1 && args[verbs-1] != 1.0 {
			word = plural
		}
		format = before + word + after
	}
}

// Phrase is text in a table, translated each time it is shown.
type Phrase struct {
	english string
	filled  *func(Language) string
}

// N marks a phrase for translation. With args it is a format, as for T.
func N(english string, args ...any) Phrase {
	if args == nil {
		return Phrase{english: english}
	}
	fill := func(l Language) string {
		filling := slices.Clone(args)
		for i, arg := range args {
			if phrase, is := arg.(Phrase); is {
				filling[i] = phrase.In(l)
			}
		}
		return fmt.Sprintf(agree(l.Lookup(english), args), filling...)
	}
	return Phrase{english, &fill}
}

// Plain is a phrase of the user's own, which is never translated.
func Plain(text string) Phrase {
	fill := func(Language) string { return text }
	return Phrase{text, &fill}
}

// English returns the phrase untranslated.
func (p Phrase) English() string { return p.english }

func (p Phrase) String() string { return p.In(Current()) }

// In is for a text that has a language of its own, whatever the user's is.
func (p Phrase) In(l Language) string {
	if p.filled != nil {
		return (*p.filled)(l)
	}
	return l.Lookup(p.english)
}

// Shortened cuts a text that is longer than some bytes, between letters, and ends it in an ellipsis.
func Shortened(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

// List joins items with the language's comma.
func List(items []string) string { return strings.Join(items, T(", ")) }

// ErrorText returns an error's message, or nothing if there is no error.
func ErrorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
