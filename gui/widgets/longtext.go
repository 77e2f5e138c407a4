package widgets

import (
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/document"
	"boardlab/model/i18n"
)

// PageSize limits the text that an entry lays out per keystroke. Layout time is quadratic in the length of a wrapped paragraph,
// and an unwrapped line must fit in one texture.
type PageSize struct{ maxBytes, maxLines, maxLineBytes int }

// The page sizes for wrapped prose, for statements and for unwrapped text.
var (
	WrappedPage = PageSize{800, 40, 800}
	// StatementPage fits most statements on one page, since their paragraphs are short.
	StatementPage = PageSize{3000, 80, 800}
	PlainPage     = PageSize{4000, 100, 800}
)

// findPageEnd returns the byte offset at which the first page of text ends, preferably after a line or a word.
func (p PageSize) findPageEnd(text string) int {
	end, lines := 0, 0
	for line := range strings.Lines(text[:min(len(text), p.maxBytes+1)]) {
		if lines == p.maxLines || end+len(line) > p.maxBytes || len(line) > p.maxLineBytes {
			break
		}
		end, lines = end+len(line), lines+1
	}
	if end > 0 || text == "" {
		return end
	}
	if spaceIndex := strings.LastIndexByte(text[:p.maxLineBytes], ' '); spaceIndex > p.maxLineBytes/2 {
		return spaceIndex + 1
	}
	for end = p.maxLineBytes; end > p.maxLineBytes-utf8.UTFMax && !utf8.RuneStart(text[end]); {
		end--
	}
	return end
}

// overflows reports whether page is well over the limits. The margin avoids repaginating on every keystroke.
func (p PageSize) overflows(page string) bool {
	return PageSize{3 * p.maxBytes / 2, 2 * p.maxLines, 3 * p.maxLineBytes / 2}.findPageEnd(page) < len(page)
}

// LongText edits a text of any length in an Entry, one page at a time.
type LongText struct {
	*Entry
	pageSize PageSize
	text     string
	from, to int // the byte range of the visible page
	onEdit   func(text string)
	// isAllSelected is set while Ctrl+A has selected the full text, not only the page.
	isAllSelected bool
	isLoadingPage bool
}

// NewLongText adds pagination to field. onEdit receives the full text after each edit.
func (h *Host) NewLongText(field *Entry, size PageSize, onEdit func(string)) *LongText {
	t := &LongText{Entry: field, pageSize: size, onEdit: h.FilterUserInput(onEdit)}
	field.longText = t
	field.OnChanged = func(page string) {
		if !t.isLoadingPage {
			t.replacePage(page, -1)
		}
	}
	return t
}

// replacePage replaces the visible page. caret is the caret's new byte offset in page, or -1 to keep it.
func (t *LongText) replacePage(page string, caret int) {
	from, to := t.from, t.to
	if t.isAllSelected {
		from, to, t.isAllSelected = 0, len(t.text), false
	}
	if len(t.text)-(to-from)+len(page) > max(document.MaxInput, len(t.text)) {
		t.showPage(t.from, t.to, 0)
		t.host.Editor.Doc.Refuse(i18n.Errorf("that is more text than the limit of %d MB; a whole test can be pasted onto the board", document.MaxInput>>20))
		return
	}
	t.text, t.from, t.to = t.text[:from]+page+t.text[to:], from, from+len(page)
	if t.pageSize.overflows(page) {
		if caret < 0 {
			caret = t.getCaretOffset()
		}
		t.showOffset(from + caret)
	} else if caret >= 0 {
		t.showPage(t.from, t.to, caret)
	}
	t.onEdit(t.text)
	t.host.RequestUpdate()
}

func (t *LongText) getCaretOffset() int {
	runes := []rune(t.Text)
	return len(string(runes[:min(t.CursorTextOffset(), len(runes))]))
}

// showOffset shows the page that contains the byte at offset, and moves the caret there.
func (t *LongText) showOffset(offset int) {
	from, to := 0, t.pageSize.findPageEnd(t.text)
	for to <= offset && to < len(t.text) {
		from, to = to, to+t.pageSize.findPageEnd(t.text[to:])
	}
	t.showPage(from, to, offset-from)
}

// ShowLine shows a page that starts at the 1-based line number, and focuses the entry.
func (t *LongText) ShowLine(number int) {
	from := 0
	for line := range strings.Lines(t.text) {
		number--
		if number == 0 || from+len(line) == len(t.text) {
			break
		}
		from += len(line)
	}
	t.showPage(from, from+t.pageSize.findPageEnd(t.text[from:]), 0)
	t.host.Canvas().Focus(t.Entry)
}

func (t *LongText) showPage(from, to, caret int) {
	t.from, t.to, t.isLoadingPage, t.isAllSelected = from, to, true, false
	t.SetText(t.text[from:to])
	t.setCaretOffset(utf8.RuneCountInString(t.text[from : from+caret]))
	t.isLoadingPage = false
	t.host.RequestUpdate()
}

// SetFullText sets text only if it differs, which preserves the caret position.
func (t *LongText) SetFullText(text string) {
	if text != t.text {
		t.text = text
		t.showOffset(0)
	}
}

// IsPaged reports whether the text has more than one page.
func (t *LongText) IsPaged() bool { return t.to-t.from < len(t.text) }

// NewPager returns the page navigation bar, which is visible only if IsPaged.
func (t *LongText) NewPager() fyne.CanvasObject {
	h := t.host
	rangeLabel := &widget.Label{Alignment: fyne.TextAlignCenter, SizeName: theme.SizeNameCaptionText, Truncation: fyne.TextTruncateEllipsis}
	back := h.NewButton("", theme.NavigateBackIcon(), func() { t.showOffset(t.findPreviousPageStart()) })
	next := h.NewButton("", theme.NavigateNextIcon(), func() { t.showPage(t.to, t.to+t.pageSize.findPageEnd(t.text[t.to:]), 0) })
	back.Importance, next.Importance = widget.LowImportance, widget.LowImportance
	h.Watch(func() [3]int { return [3]int{t.from, t.to, len(t.text)} }, func([3]int) {
		if t.Wrapping == fyne.TextWrapOff {
			rangeLabel.SetText(i18n.T("From line %d of %d", 1+strings.Count(t.text[:t.from], "\n"), 1+strings.Count(strings.TrimSuffix(t.text, "\n"), "\n")))
		} else {
			rangeLabel.SetText(i18n.T("Up to %d%%", 100*t.to/max(len(t.text), 1)))
		}
		SetEnabled(back, t.from > 0)
		SetEnabled(next, t.to < len(t.text))
	})
	return h.ShowWhen(container.NewBorder(nil, nil, back, next, rangeLabel), t.IsPaged)
}

// findPreviousPageStart returns the byte offset of the page before the visible one.
func (t *LongText) findPreviousPageStart() (start int) {
	for next := 0; next < t.from; next += t.pageSize.findPageEnd(t.text[next:]) {
		start = next
	}
	return start
}

// BindText makes field show the result of get, and call set after each edit.
func (h *Host) BindText(field *Entry, size PageSize, get func() string, set func(string)) *LongText {
	text := h.NewLongText(field, size, set)
	if !field.MultiLine {
		field.OnSubmitted = func(string) { h.ResetFocus() }
	}
	h.Watch(get, text.SetFullText)
	return text
}
