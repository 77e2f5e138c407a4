// Package textfile reads files within the size limit, decodes their text, and detects changes to them.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/memory"
)

// ReadFile reads a file within the size limit.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, WrapWithPath(path, err)
	}
	defer f.Close()
	data, err := ReadAll(f)
	return data, WrapWithPath(path, err)
}

// ReadAll reads a file or a pipe within the size limit.
func ReadAll(f fs.File) ([]byte, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if err := model.CheckFileSize(info.Size()); err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(memory.Bytes(int(info.Size()) + bytes.MinRead)[:0])
	size, err := buffer.ReadFrom(io.LimitReader(f, model.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	return buffer.Bytes(), model.CheckFileSize(size)
}

// WrapWithPath puts a file's name before an error, in place of the system call's.
func WrapWithPath(path string, err error) error {
	if err == nil {
		return nil
	}
	switch system := err.(type) {
	case *fs.PathError:
		err = system.Err
	case *os.LinkError:
		err = system.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// ToUTF8 returns text itself if it is UTF-8, and otherwise reads it as GBK.
func ToUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	decoded, _ := simplifiedchinese.GB18030.NewDecoder().String(text) // what it cannot read, it replaces
	return decoded
}

// DecodeText converts data to UTF-8 according to its byte order mark, and removes the trailing Ctrl-Z of DOS tools.
// Without a byte order mark the result is a subslice of data, so a large file is not copied.
func DecodeText(data []byte) ([]byte, error) {
	decoder, prefix := unicode.BOMOverride(transform.Nop), data[:min(len(data), 4)]
	decodedPrefix, _, err := transform.Bytes(decoder, prefix)
	if !bytes.Equal(decodedPrefix, prefix) {
		data, _, err = transform.Bytes(decoder, data)
	}
	if text, hasCtrlZ := bytes.CutSuffix(bytes.TrimRight(data, "\r\n"), []byte("\x1a")); hasCtrlZ {
		data = text
	}
	return slices.Clip(data), err
}

// CheckUTF8 names the first line that is in another encoding.
func CheckUTF8(data []byte) error {
	if utf8.Valid(data) {
		return nil
	}
	number := 1
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	return model.AtLine(number, i18n.Errorf("this text is in another encoding, such as GBK; save it as UTF-8"))
}

// CheckExtension refuses a path that ends in none of some extensions.
func CheckExtension(path string, endings ...string) error {
	if slices.ContainsFunc(endings, func(ending string) bool { return HasExtension(path, ending) }) {
		return nil
	}
	return i18n.Errorf("%s: the name must end in one of %s", path, i18n.List(endings))
}

// HasExtension reports whether a path ends in an extension, in any letter case.
func HasExtension(path, ending string) bool { return strings.EqualFold(filepath.Ext(path), ending) }
