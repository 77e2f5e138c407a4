//go:build cgo && !windows

package gui

// alert has nothing to add to the message on standard error.
func alert(error) {}
