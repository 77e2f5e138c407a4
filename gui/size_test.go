//go:build linux && cgo

package gui_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"boardlab/model/cells"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
)

func TestTheRealWindowFitsTheScreen(t *testing.T) {
	const settingsName = ".config/boardlab/settings.toml"
	d := newDesktop(t) // 1280 × 875
	test.Equal(t, "mkdir error", os.MkdirAll(filepath.Join(d.folder, filepath.Dir(settingsName)), 0o700), nil)
	for _, c := range []struct{ scale, settings, expected string }{
		{"1", "", "1024x700"},
		{"0.5", "", "1024x700"},
		{"2", "", "1200x700"}, // the minimum width, at a scale lowered to 1.2
		{"1", "width = 940.0\nheight = 484.0\n", "1024x700"},
		{"1", "width = 1000.0\nheight = 700.0\n", "1000x700"},
		{"1", "width = 3000.0\nheight = 2000.0\n", "1276x837"},
	} {
		d.write(settingsName, c.settings)
		d.environment = append(d.environment, "FYNE_SCALE="+c.scale)
		d.start("pairs.toml - Boardlab")
		red := picture.Light.Piece(cells.Symbol{Colour: 1})
		d.await("the first frame", func() bool { return !d.extent(red, image.Rect(0, 0, 1024, 768)).Empty() })
		test.Contains(t, d.output("xdotool", strings.Fields(d.window()+" getwindowgeometry")...), "Geometry: "+c.expected+"\n")
		d.xdotool("key ctrl+q")
		test.Equal(t, "exit error", d.program.Wait(), nil)
		test.Equal(t, "settings after a run without a resize", d.read(settingsName), c.settings)
	}
}
