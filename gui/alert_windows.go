//go:build cgo

package gui

import "golang.org/x/sys/windows"

// alert shows why the window cannot open. A windowed program has no console to say it on.
func alert(err error) {
	text, _ := windows.UTF16PtrFromString(err.Error())
	_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Boardlab"), windows.MB_OK|windows.MB_ICONERROR)
}
