package sandbox

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"boardlab/model/i18n"
)

// maxExcerptBytes is the length of Outcome.Stderr and Outcome.Stdout.
const maxExcerptBytes = 4 << 10

func (j Job) mostStderr() int { return max(j.MaxStderrBytes, 256<<10) }

func messagesIn(stderr []byte) string {
	var kept []byte
	for line := range bytes.Lines(stderr) {
		if line[0] != '@' && len(kept) < maxExcerptBytes {
			kept = append(kept, line[:min(len(line), maxExcerptBytes-len(kept))]...)
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(string(kept), "\uFFFD"))
}

func readPrefix(f *os.File, maxBytes int) ([]byte, error) {
	var prefix bytes.Buffer
	prefix.Grow(int(min(getFileSize(f), int64(maxBytes))) + bytes.MinRead)
	_, err := prefix.ReadFrom(io.NewSectionReader(f, 0, int64(maxBytes)))
	return prefix.Bytes(), err
}

// readRegularFile returns nil if name is absent or not a regular file: a link could lead to the answer, and a FIFO would block.
func readRegularFile(directory, name string, maxBytes int) ([]byte, error) {
	path := filepath.Join(directory, name)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if info.Mode()&0o400 == 0 {
		_ = os.Chmod(path, 0o600) // the program chose the mode, so it is no environment failure
	}
	f, err := os.OpenInRoot(directory, name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readPrefix(f, maxBytes)
}

// readOutput fills in the streams of o, and the files that the program left.
func (e *execution) readOutput(o *Outcome) (err error) {
	if o.RawStderr, err = readPrefix(e.stderr, e.job.mostStderr()); err != nil {
		return err
	}
	o.Stderr = messagesIn(o.RawStderr)
	if e.runnable.NameReplacer != nil {
		o.Stderr = e.runnable.NameReplacer.Replace(o.Stderr)
	}
	if e.job.OutputFile == "" {
		o.Output, err = readPrefix(e.stdout, e.job.MaxOutputBytes+1)
	} else if o.Stdout, err = readPrefix(e.stdout, maxExcerptBytes); err == nil {
		o.Output, err = readRegularFile(e.directory, e.job.OutputFile, e.job.MaxOutputBytes+1)
	}
	if err == nil && e.directory != "" && (e.job.OutputFile != "" || len(bytes.TrimSpace(o.Output)) == 0) {
		o.WrittenFiles, err = e.listWrittenFiles()
	}
	if err != nil {
		return i18n.Errorf("cannot read the program's output: %w", err)
	}
	return nil
}

// listWrittenFiles returns only Job.OutputFile if that exists, and otherwise the first few new regular files.
func (e *execution) listWrittenFiles() (names []string, err error) {
	const maxNameCount = 5
	entries, err := os.ReadDir(e.directory)
	for _, entry := range entries {
		if _, isInput := e.job.Files[entry.Name()]; isInput || !entry.Type().IsRegular() || entry.Name() == jvmErrorFile || entry.Name() == e.job.LogFile {
			continue
		}
		if entry.Name() == e.job.OutputFile {
			return []string{e.job.OutputFile}, nil
		}
		if len(names) < maxNameCount {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// readResultFiles returns the start of each of Job.ResultFiles that the program wrote.
func (e *execution) readResultFiles() (map[string]string, error) {
	results := map[string]string{}
	for _, name := range e.job.ResultFiles {
		data, err := readRegularFile(e.directory, name, maxExcerptBytes)
		if err != nil {
			return nil, err
		}
		if data != nil {
			results[name] = string(data)
		}
	}
	return results, nil
}
