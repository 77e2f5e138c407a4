//go:build !linux

// Package memory hands out large blocks quickly.
package memory

// Bytes is make for a block that is about to be filled.
func Bytes(length int) []byte { return make([]byte, length) }
