// Package files ties a document to the disk: opening, saving, noticing changes, and keeping unsaved work safe.
package files

import (
	"cmp"
	"path/filepath"
	"strings"
	"unicode"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/history"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
	"boardlab/model/tomlfile"
	"boardlab/puzzles"
	"boardlab/solve/load"
)

// Files belongs to the UI thread.
type Files struct {
	prompts  Prompts
	run      *work.Runner
	doc      *document.State
	settings *settings.Settings
	origin
	saved  history.Version
	source source

	opening, reloading work.Task
	saving             bool
	queued             []func() // what waits for the save under way
	backup             backup
}

// source is the file as it was last read. Saving the same version writes the same bytes, which keeps the formatting.
type source struct {
	data    []byte // may be nil
	version history.Version
	// base is what the program paths in data are relative to. Unlike origin, it does not follow Save As.
	base tomlfile.ProgramBase
}

// origin is where a puzzle came from.
type origin struct {
	path    string // of its file, which may be judge text; empty if it has none
	example string
	// inPlace says that path is a puzzle file, and so may be saved over.
	inPlace bool
	// unsaved says that no version in the history is on disk.
	unsaved bool
	// These are the file as it was when last opened or saved, when a conflict was last asked about, and when it
	// could not be read.
	disk, asked, unreadable textfile.Stamp
	gone                    bool
	// digest is of the puzzle file as it was when last opened or saved.
	digest string
}

// New returns the files of a document that has none yet.
func New(run *work.Runner, doc *document.State, s *settings.Settings) *Files {
	return &Files{
		run: run, doc: doc, settings: s,
		prompts: Prompts{
			ConfirmReplace: func(func()) {},
			HasDialog:      func() bool { return false },
			AskConflict:    func(question *document.Notice, _ func()) { doc.Notify(question) },
		},
	}
}

// Path returns the file that the puzzle came from, if any.
func (f *Files) Path() string { return f.path }

// ShowsWelcome reports whether the puzzle is the one that stands in when there is no other.
func (f *Files) ShowsWelcome() bool { return f.example == puzzles.Welcome }

// SavesInPlace reports whether Save needs no name.
func (f *Files) SavesInPlace() bool { return f.inPlace }

// Modified reports whether there is work that is not saved, or that its file no longer holds.
func (f *Files) Modified() bool { return f.edited() || f.gone || f.unreadable != (textfile.Stamp{}) }

func (f *Files) edited() bool { return f.unsaved || !f.doc.History().Is(f.saved) }

// Name returns what to call the puzzle.
func (f *Files) Name() string {
	if f.path != "" {
		return filepath.Base(f.path)
	}
	return cmp.Or(f.example, i18n.T("Untitled"))
}

// SuggestedName returns the puzzle's name or, if it has none yet, its title, with an ending.
func (f *Files) SuggestedName(ending string) string {
	words := strings.FieldsFunc(i18n.Shortened(f.doc.Current().Title, 60), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if f.path+f.example == "" && len(words) > 0 {
		return strings.ToLower(strings.Join(words, "-")) + ending
	}
	return strings.TrimSuffix(f.Name(), filepath.Ext(f.Name())) + ending
}

// WindowTitle is the file's name, a star if there is unsaved work, and the program's name.
func (f *Files) WindowTitle() string {
	if f.Modified() {
		return f.Name() + "* - Boardlab"
	}
	return f.Name() + " - Boardlab"
}

// Opening returns the reading of a file, which may be long.
func (f *Files) Opening() work.Stoppable {
	return work.Stoppable{Task: &f.opening, Stop: f.opening.Cancel}
}

func (f *Files) load(opened load.Opened, from origin) {
	f.opening.Cancel()
	f.reloading.Cancel()
	f.origin, f.saved, f.source = from, history.Version{}, source{data: opened.Source}
	f.doc.Untitled = from.path == ""
	f.doc.Load(opened.Document)
	f.doc.Reading = opened.Reading
	f.run.Changed()
}

// Start replaces the puzzle with an untitled one, which counts as unsaved if it would be missed.
func (f *Files) Start(p *model.Document, unsaved bool) {
	f.load(load.Opened{Document: p}, origin{unsaved: unsaved})
}

// StartPasted replaces the puzzle with one that was pasted.
func (f *Files) StartPasted(pasted load.Opened) {
	f.load(load.Opened{Document: pasted.Document, Reading: pasted.Reading}, origin{unsaved: true})
}

// OpenExample opens a copy of a bundled puzzle.
func (f *Files) OpenExample(name string) {
	f.load(load.Opened{Document: puzzles.Open(name)}, origin{example: name})
}

// Retranslate opens a bundled puzzle again in the current language, unless it has been changed.
func (f *Files) Retranslate() {
	if index, history := f.doc.Index, f.doc.History(); f.example != "" && !history.CanUndo() && !history.CanRedo() && len(f.run.Jobs()) == 0 {
		f.OpenExample(f.example)
		f.doc.Show(index)
	}
}
