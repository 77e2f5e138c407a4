package widgets

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"boardlab/model/i18n"
)

// MaxLineBytes is the maximum length of the text pasted into an entry that is not a LongText.
const MaxLineBytes = 1000

// Entry is a text entry that forwards window keys and shortcuts, and limits the size of pasted text.
type Entry struct {
	widget.Entry
	host        *Host
	commit      func()
	isMouseDown bool
	// ArrowTarget is an optional list that receives the up and down arrow keys.
	ArrowTarget *List
	// ForwardsPageKeys leaves PageUp and PageDown to the window, so that a presenter's remote control still steps.
	ForwardsPageKeys bool
	// longText is set if the entry shows a page of a LongText.
	longText *LongText
}

// NewEntry returns a one-line entry.
func (h *Host) NewEntry(placeholder string) *Entry {
	e := &Entry{host: h}
	e.PlaceHolder, e.Scroll, e.Wrapping = placeholder, fyne.ScrollHorizontalOnly, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// NewTextArea returns a multi-line entry that wraps.
func (h *Host) NewTextArea(placeholder string) *Entry {
	e := h.NewEntry(placeholder)
	e.MultiLine, e.Scroll, e.Wrapping = true, fyne.ScrollVerticalOnly, fyne.TextWrapWord
	return e
}

func (e *Entry) TypedKey(event *fyne.KeyEvent) {
	switch name := event.Name; {
	case name == fyne.KeyEscape || name == fyne.KeyF1 || name == fyne.KeyF2 || name == fyne.KeyF5 || name == fyne.KeyF12:
		e.host.ForwardKey(event)
	case e.ForwardsPageKeys && (name == fyne.KeyPageUp || name == fyne.KeyPageDown):
		e.host.ForwardKey(event)
	case e.ArrowTarget != nil && (name == fyne.KeyUp || name == fyne.KeyDown):
		e.ArrowTarget.TypedKey(event)
	default:
		e.Entry.TypedKey(event)
		e.syncSelection()
	}
}

// TypedShortcut intercepts pasting, and forwards the chords that are bound to actions.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	switch shortcut := shortcut.(type) {
	case *fyne.ShortcutPaste:
		e.paste(shortcut.Clipboard.Content())
		return
	case *desktop.CustomShortcut:
		if e.host.callbacks.OnChord(Chord{shortcut.KeyName, shortcut.Modifier}) {
			return
		}
	}
	previousText, fullText := e.Text, ""
	if e.longText != nil && e.longText.isAllSelected {
		fullText = e.longText.text
	}
	e.Entry.TypedShortcut(shortcut)
	switch shortcut.(type) {
	case *fyne.ShortcutSelectAll:
		if e.longText != nil {
			e.longText.isAllSelected = true
		}
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		if fullText != "" {
			e.host.App.Clipboard().SetContent(fullText)
		}
	case *fyne.ShortcutUndo:
		if e.Text == previousText {
			e.host.callbacks.OnUndo()
		}
	case *fyne.ShortcutRedo:
		if e.Text == previousText {
			e.host.callbacks.OnRedo()
		}
	}
	e.syncSelection()
}

// syncSelection clears isAllSelected once the selection no longer covers the page.
func (e *Entry) syncSelection() {
	if e.longText != nil && e.SelectedText() != e.Text {
		e.longText.isAllSelected = false
	}
}

// fixedClipboard is a read-only clipboard, for pasting a given text into Fyne's entry.
type fixedClipboard string

func (c fixedClipboard) Content() string { return string(c) }

func (fixedClipboard) SetContent(string) {}

func (e *Entry) paste(text string) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !e.MultiLine {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	switch {
	case len(e.Text)+len(text) <= MaxLineBytes:
		e.Entry.TypedShortcut(&fyne.ShortcutPaste{Clipboard: fixedClipboard(text)})
	case e.longText == nil:
		e.host.Editor.Doc.Refuse(i18n.Errorf("that is more text than this field's limit of %d bytes", MaxLineBytes))
	default:
		// Paste a marker to find the insertion offset and remove the selection, without laying out the long text.
		const marker = "\uFFFF"
		e.longText.isLoadingPage = true
		e.Entry.TypedShortcut(&fyne.ShortcutPaste{Clipboard: fixedClipboard(marker)})
		e.longText.isLoadingPage = false
		head, tail, _ := strings.Cut(e.Text, marker)
		e.longText.replacePage(head+text+tail, len(head)+len(text))
	}
}

// setCaretOffset moves the caret to runeOffset. Fyne's CursorRow counts wrapped rows.
func (e *Entry) setCaretOffset(runeOffset int) {
	e.CursorRow, e.CursorColumn = 0, 0
	for start := 0; start < runeOffset; {
		e.CursorRow++
		next := e.CursorTextOffset()
		if next <= start || next > runeOffset {
			e.CursorRow, e.CursorColumn = e.CursorRow-1, runeOffset-start
			break
		}
		start = next
	}
	e.Refresh()
}

// TappedSecondary replaces Fyne's context menu, whose Paste bypasses TypedShortcut.
func (e *Entry) TappedSecondary(event *fyne.PointEvent) {
	item := func(label string, key fyne.KeyName) *fyne.MenuItem {
		shortcut, _ := e.host.GetShortcut(Chord{key, Ctrl})
		return fyne.NewMenuItem(label, func() { e.TypedShortcut(shortcut) })
	}
	if !e.Disabled() {
		e.host.Canvas().Focus(e)
		widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", item(i18n.T("Cut"), fyne.KeyX), item(i18n.T("Copy"), fyne.KeyC),
			item(i18n.T("Paste"), fyne.KeyV), item(i18n.T("Select all"), fyne.KeyA)), e.host.Canvas(), event.AbsolutePosition)
	}
}

// AcceptsTab returns false, so that Tab moves the focus.
func (*Entry) AcceptsTab() bool { return false }

func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	e.host.CommitField()
}

// FocusGained selects the text of a one-line entry that is focused by keyboard, so that typing replaces it.
func (e *Entry) FocusGained() {
	e.Entry.FocusGained()
	if !e.MultiLine && !e.isMouseDown {
		e.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func (e *Entry) MouseDown(event *desktop.MouseEvent) {
	e.isMouseDown = true
	e.Entry.MouseDown(event)
	e.isMouseDown = false
	if e.longText != nil && event.Button == desktop.MouseButtonPrimary {
		e.longText.isAllSelected = false
	}
}

// UpdateText sets text only if it differs, which preserves the caret position.
func (e *Entry) UpdateText(text string) {
	if e.Text != text {
		e.SetText(text)
	}
}

// FocusAndSelectAll focuses the entry and selects its text.
func (e *Entry) FocusAndSelectAll() {
	e.host.Canvas().Focus(e)
	e.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// NewCodeArea returns a multi-line entry with a monospace font and no wrapping.
func (h *Host) NewCodeArea(placeholder string) *Entry {
	e := h.NewTextArea(placeholder)
	e.TextStyle.Monospace, e.Wrapping, e.Scroll = true, fyne.TextWrapOff, fyne.ScrollBoth
	return e
}
