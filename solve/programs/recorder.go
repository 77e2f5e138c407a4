package programs

import (
	"context"
	"path/filepath"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/native"
	"boardlab/solve/trace/python"
	"boardlab/solve/trace/recording"
)

// getListingLanguage returns the model.Listing language of a source that can be recorded, or "".
func getListingLanguage(program toolchain.Program) string {
	switch {
	case program.Files != nil || program.Command != nil || program.Fault != "":
		return ""
	case program.HasPreprocessor():
		return "cpp"
	case strings.EqualFold(filepath.Ext(program.Path), ".py"):
		return "python"
	}
	return ""
}

// CanRecord reports whether a program is in a language that can be stepped.
func CanRecord(program toolchain.Program) bool { return getListingLanguage(program) != "" }

// buildRecorder instruments a program, or says why that cannot be done.
func buildRecorder(ctx context.Context, builder *toolchain.Builder, program toolchain.Program) (recording.Recorder, error) {
	switch getListingLanguage(program) {
	case "cpp":
		return native.Build(ctx, builder, program)
	case "python":
		return python.Build(ctx, builder, program)
	}
	return nil, i18n.Errorf("only a single source in C, C++ or Python can be")
}

// loadListing returns the source of a program that can be recorded, and otherwise nothing.
func loadListing(program toolchain.Program) model.Listing {
	text, language := program.Source, getListingLanguage(program)
	if text == "" && language != "" {
		text, _ = toolchain.ReadSource(program.Path) // compiling it reports the error
	}
	if text == "" || language == "" {
		return model.Listing{}
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(textfile.ToUTF8(text))
	return model.Listing{Lines: strings.Split(strings.TrimRight(text, "\n"), "\n"), Language: language}
}

func (key programKey) loadListing() model.Listing { return loadListing(key.getSource()) }

// record runs a job with the instrumented form of a program.
func (k *Set) record(ctx context.Context, key programKey, job sandbox.Job) (*recording.Recording, error) {
	key.isRecorded = true
	p, err := k.getProgram(ctx, key)
	if err != nil {
		return nil, err
	}
	return p.recorder.Record(ctx, raiseLimits(job))
}
