//go:build cgo

package gui

/*
#include <stdlib.h>
#include <string.h>

// Before main runs, Fyne logs three lines if the locale is C.UTF-8, which would spoil the standard error of every
// command. It takes plain C in silence, so the name is cut short until the Go packages have started.
const char *cut_name;
char *cut_value;

__attribute__((constructor)) static void cut_locale(void) {
	const char *names[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
	for (int i = 0; i < 3 && !cut_value; i++) {
		char *value = getenv(names[i]);
		if (value && strncmp(value, "C.", 2) == 0) {
			cut_name = names[i], cut_value = value, value[1] = 0;
		} else if (value && *value) {
			return;
		}
	}
}
*/
import "C"

import (
	"os"
	"unsafe"
)

func init() {
	if C.cut_value != nil {
		os.Setenv(C.GoString(C.cut_name), "C."+C.GoString((*C.char)(unsafe.Add(unsafe.Pointer(C.cut_value), 2))))
	}
}
