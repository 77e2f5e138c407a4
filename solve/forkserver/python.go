package forkserver

import (
	"context"
	_ "embed"
	"slices"

	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
)

//go:embed runtime/server.py
var pythonServer string

// buildPython returns the server, with the path of the compiled source as its argument.
func buildPython(ctx context.Context, config Config, source toolchain.Program) (*sandbox.Runnable, error) {
	runnable, err := config.Builder.Build(ctx, source, config.Megabytes)
	if err != nil {
		return nil, err
	}
	runnable.Command = slices.Insert(slices.Clone(runnable.Command), len(runnable.Command)-1, "-c", pythonServer)
	runnable.Environment = append(slices.Clip(runnable.Environment), "PYTHONHASHSEED=0")
	return runnable, nil
}
