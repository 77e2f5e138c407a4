package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// frame is a border layout without gaps.
type frame struct{ top, bottom, left, right, middle fyne.CanvasObject }

// MinWindowSize is the minimum size of the window's content.
var MinWindowSize = fyne.NewSize(1000, 460)

// MinSize is constant, so that a long message cannot enlarge the window.
func (*frame) MinSize([]fyne.CanvasObject) fyne.Size { return MinWindowSize }

func (f *frame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	top, bottom := f.top.MinSize().Height, f.bottom.MinSize().Height
	left, right, height := f.left.MinSize().Width, f.right.MinSize().Width, size.Height-top-bottom
	if !f.right.Visible() {
		right = 0
	}
	SetBounds(f.top, 0, 0, size.Width, top)
	SetBounds(f.bottom, 0, top+height, size.Width, bottom)
	SetBounds(f.left, 0, top, left, height)
	SetBounds(f.right, size.Width-right, top, right, height)
	SetBounds(f.middle, left, top, size.Width-left-right, height)
}

// SetBounds moves and resizes object.
func SetBounds(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(width, height))
}

// fixedLayout sets the minimum width and height of one object. A zero dimension is taken from the object.
type fixedLayout fyne.Size

func (f fixedLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.Size(f)
	if size.Width == 0 {
		size.Width = objects[0].MinSize().Width
	}
	if size.Height == 0 {
		size.Height = objects[0].MinSize().Height
	}
	return size
}

func (fixedLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// WithSize gives content a minimum width and height. A zero dimension is taken from content.
func WithSize(width, height float32, content fyne.CanvasObject) fyne.CanvasObject {
	return container.New(fixedLayout{width, height}, content)
}

// WithWidth gives content a minimum width.
func WithWidth(width float32, content fyne.CanvasObject) fyne.CanvasObject {
	return WithSize(width, 0, content)
}

// NewRow lays out objects horizontally. middle takes the remaining width; left and right may be nil.
func NewRow(left, middle, right fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, left, right, middle)
}

// NewColumn lays out objects vertically. middle takes the remaining height; top and bottom may be nil.
func NewColumn(top, middle, bottom fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(top, bottom, nil, nil, middle)
}

// windowLayout fills the window with one object, whatever that object's minimum size.
type windowLayout struct{}

func (windowLayout) MinSize([]fyne.CanvasObject) fyne.Size { return MinWindowSize }

func (windowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// WithWindowSize gives content the minimum size MinWindowSize, so that a long message cannot enlarge the window.
func WithWindowSize(content fyne.CanvasObject) fyne.CanvasObject {
	return container.New(windowLayout{}, content)
}

// NewFrame returns a border container without gaps, whose minimum size is MinWindowSize.
func NewFrame(top, bottom, left, right, middle fyne.CanvasObject) fyne.CanvasObject {
	return container.New(&frame{top, bottom, left, right, middle}, top, left, middle, right, bottom)
}
