package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"boardlab/gui/editor/tools"
)

// newIcon returns a themed icon for an SVG path on a 24 × 24 grid.
func newIcon(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="` + path + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource(name+".svg", []byte(svg)))
}

// ToolIcons has the icon of each tool.
var ToolIcons = map[*tools.Tool]fyne.Resource{
	tools.Brush:     newIcon("brush", "M19 2L22 5L12.5 14.5L9.5 11.5Z M8.3 12.8L11.2 15.7C11 20 7 22 2 21C5 19 3.5 13.5 8.3 12.8Z"),
	tools.Eraser:    newIcon("eraser", "M14 3L22 11L15.5 17.5L7.5 9.5Z M6.3 10.7L14.3 18.7L14 19L7 19L2.5 14.5Z M5 20.2L21 20.2L21 22L5 22Z"),
	tools.Fill:      newIcon("fill", "M10 3L19 12L10 21L1 12Z M10 6L4 12L16 12Z M20.5 14C24.5 19 22.5 21 20.5 21C18.5 21 16.5 19 20.5 14Z"),
	tools.Line:      newIcon("line", "M4.5 18L18 4.5L19.5 6L6 19.5Z M2 17L7 17L7 22L2 22Z M17 2L22 2L22 7L17 7Z"),
	tools.Rectangle: newIcon("rectangle", "M3 5L21 5L21 19L3 19Z"),
	tools.Type: newIcon("type", "M1.5 5L22.5 5L22.5 19L1.5 19Z M3.3 6.8L3.3 17.2L20.7 17.2L20.7 6.8Z M5 8.5L7.5 8.5L7.5 11.5L5 11.5Z"+
		" M8.8 8.5L11.3 8.5L11.3 11.5L8.8 11.5ZM12.7 8.5L15.2 8.5L15.2 11.5L12.7 11.5Z M16.5 8.5L19 8.5L19 11.5L16.5 11.5Z M7 13.3L17 13.3L17 15.5L7 15.5Z"),
	tools.Pick: newIcon("pick", "M18 2L22 6L18.5 9.5L20 11L18.5 12.5L11.5 5.5L13 4L14.5 5.5Z M12 8.2L15.8 12L7 20.5L2.5 21.5L3.5 17Z"),
	tools.Select: newIcon("select", "M3 3L8 3L8 5L5 5L5 8L3 8Z M16 3L21 3L21 8L19 8L19 5L16 5Z M3 16L5 16L5 19L8 19L8 21L3 21Z"+
		" M19 16L21 16L21 21L16 21L16 19L19 19ZM10 3L14 3L14 5L10 5Z M10 19L14 19L14 21L10 21Z M3 10L5 10L5 14L3 14Z M19 10L21 10L21 14L19 14Z"),
	tools.Stamp:  newIcon("stamp", "M10 12C10 9 8 8.5 8 6C8 0.7 16 0.7 16 6C16 8.5 14 9 14 12L20 13L20 17.5L4 17.5L4 13Z M4 19.5L20 19.5L20 21.5L4 21.5Z"),
	tools.Figure: newIcon("figure", "M4 5L20 5L20 19L4 19Z M6 7L6 17L18 17L18 7Z M1.5 2.5L7.5 2.5L7.5 8.5L1.5 8.5Z M16.5 15.5L22.5 15.5L22.5 21.5L16.5 21.5Z"),
	tools.Path:   newIcon("path", "M2 18L9 18L9 7L17 7L17 3.5L23 8.2L17 13L17 9.5L11.5 9.5L11.5 20.5L2 20.5Z"),
	tools.Point:  newIcon("point", "M6 2L19 13L13 13.8L16.3 21L13.7 22L10.5 15L6 19Z"),
	tools.Guess:  newIcon("guess", "M3 3L21 3L21 21L3 21Z M5 5L5 19L19 19L19 5Z M6.5 12.5L8 11L10.5 13.5L16 8L17.5 9.5L10.5 16.5Z"),
	tools.Pen:    newIcon("pen", "M17 2.5L21.5 7L19.3 9.2L14.8 4.7Z M13.6 5.9L18.1 10.4L8 20.5L2.5 21.5L3.5 16Z"),
	tools.Ring:   newIcon("ring", "M1.5 12C1.5 1 22.5 1 22.5 12C22.5 23 1.5 23 1.5 12Z M4 12C4 19.7 20 19.7 20 12C20 4.3 4 4.3 4 12Z"),
	tools.Arrow:  newIcon("arrow", "M3 19.3L15.8 6.4L9.5 6.4L9.5 4L20 4L20 14.5L17.6 14.5L17.6 8.2L4.7 21Z"),
	tools.Label:  newIcon("label", "M4 4L20 4L20 7L13.5 7L13.5 21L10.5 21L10.5 7L4 7Z"),
	tools.Record: newIcon("record", "M7 12.5L11.5 17L7 21.5L2.5 17Z M6 12L6 7L3 7L7 2L11 7L8 7L8 12Z M12 16L17 16L17 13L22 17L17 21L17 18L12 18Z"),
	tools.Why: newIcon("why", "M6.5 9C6.5 1 18 1 17.5 9C17.3 12.5 13.3 12.5 13.3 16L10.7 16C10.5 11 14.8 11.5 14.9 8.8C15 4.5 9.1 4.5 9.1 9Z"+
		" M10.5 18L13.5 18L13.5 21L10.5 21Z"),
}

// The icons of actions for which Fyne has none.
var (
	CompactIcon = newIcon("compact", "M2 11L6 11L6 8L10.5 12L6 16L6 13L2 13Z M22 11L22 13L18 13L18 16L13.5 12L18 8L18 11Z M11.2 3L12.8 3L12.8 21L11.2 21Z")
	MirrorIcon  = newIcon("mirror", "M9.5 5L9.5 19L2 19Z M14.5 5L22 19L14.5 19Z M11.3 2L12.7 2L12.7 22L11.3 22Z")
	CodeIcon    = newIcon("code", "M8 6L9.5 7.5L5 12L9.5 16.5L8 18L2 12Z M16 6L22 12L16 18L14.5 16.5L19 12L14.5 7.5Z")
	PresentIcon = newIcon("present", "M2 3L22 3L22 17L13 17L13 19L17 19L17 21L7 21L7 19L11 19L11 17L2 17Z M9.5 6.5L9.5 13.5L15.5 10Z")
)
