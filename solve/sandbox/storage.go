package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"boardlab/model/i18n"
)

const (
	// blockSize is the least that a directory entry is charged, which also bounds the number of entries.
	blockSize = 4 << 10
	// maxScratchBytes is what a program may write in its directory besides Job.OutputFile.
	maxScratchBytes = 64 << 20
	// maxBlamelessBytes is how much a program may write beyond its answer before a full disk counts as its own fault.
	maxBlamelessBytes = 256 << 10
)

// diskUsage is what a program has written to disk, in bytes.
type diskUsage struct{ output, scratch int64 }

// measureDiskUsage stops counting at maxScratchBytes.
func (e *execution) measureDiskUsage() (used diskUsage) {
	if e.directory == "" || e.runnable.IsCompiler {
		return used
	}
	_ = fs.WalkDir(os.DirFS(e.directory), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return nil // the program has removed it
		}
		if input, isInput := e.job.Files[name]; isInput {
			used.scratch += max(info.Size()-int64(len(input)), 0)
		} else if name == e.job.OutputFile {
			used.output = info.Size()
		} else if name == e.job.LogFile {
			used.scratch += max(info.Size()-int64(e.job.MaxLogBytes), 0)
		} else {
			used.scratch += max(info.Size(), blockSize)
		}
		if used.scratch > maxScratchBytes {
			return fs.SkipAll
		}
		return nil
	})
	return used
}

func (e *execution) exceedsOutputLimit(used diskUsage) bool {
	return max(getFileSize(e.stdout), used.output) > int64(e.job.MaxOutputBytes) || used.scratch > maxScratchBytes
}

// checkStorage marks o as Flooded if the program wrote too much, and returns an error if its writes may have failed
// through no fault of its own.
func (e *execution) checkStorage(o *Outcome) error {
	used := e.measureDiskUsage()
	isFlooded := o.Status == OutputLimitExceeded || e.exceedsOutputLimit(used)
	var diskError error
	if streamsUseDisk || e.directory != "" && (o.Status == Failed || e.job.OutputFile != "" || used != diskUsage{}) {
		diskError = checkFreeSpace(e.directory)
	}
	if diskError != nil {
		reportShortage()
	}
	if o.Status == TimeLimitExceeded || o.Status == MemoryLimitExceeded {
		return nil
	}
	if isFlooded {
		o.Status, o.FailureReason = OutputLimitExceeded, ""
		return nil
	}
	if largest := max(getFileSize(e.stdout), getFileSize(e.stderr), used.output); largest > 0 {
		if err := checkFileSizeLimit(largest); err != nil {
			return i18n.Errorf("the program could not write its output: %w", err)
		}
	}
	if diskError == nil {
		return nil
	}
	if e.countExcessBytes(used) > maxBlamelessBytes {
		o.Status, o.FailureReason = OutputLimitExceeded, i18n.T("it filled the disk")
		return nil
	}
	return i18n.Errorf("the program could not write its output: %w", diskError)
}

// countExcessBytes returns how much of what the program wrote to disk a correct one would not have needed.
func (e *execution) countExcessBytes(used diskUsage) int64 {
	if e.runnable.IsCompiler {
		return 0
	}
	if streamsUseDisk {
		used.output += getFileSize(e.stdout)
		used.scratch += getFileSize(e.stderr)
	}
	if e.job.ExpectedBytes == 0 {
		return used.scratch
	}
	return used.scratch + max(used.output-2*int64(e.job.ExpectedBytes), 0)
}

// checkFreeSpace writes a file, because statfs does not show quotas. An empty directory means the temporary directory.
func checkFreeSpace(directory string) error {
	f, err := os.CreateTemp(directory, "boardlab-space-")
	if err == nil {
		_, err = f.Write(make([]byte, 4*blockSize))
		err = errors.Join(err, f.Close())
		_ = os.Remove(f.Name())
	}
	if !isResourceError(err) {
		return nil
	}
	if pathError, is := errors.AsType[*fs.PathError](err); is {
		return &fs.PathError{Op: "write", Path: filepath.Dir(pathError.Path), Err: pathError.Err}
	}
	return err
}

func getFileSize(f *os.File) int64 {
	info, err := f.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}
