// Package dialogs contains Boardlab's modal dialogs. Each constructor returns a widgets.Modal, whose Show the caller must
// call at once. Controller holds the state that outlives a dialog, and runs the flows that may need several.
package dialogs

import (
	"boardlab/gui/widgets"
	"boardlab/solve/sandbox"
)

// Controller holds the state that the dialogs of one window share. None of it is saved.
type Controller struct {
	*widgets.Host
	// ProbeSandbox returns an error if programs cannot be sandboxed. It runs off the UI thread.
	ProbeSandbox func() error

	lastDirectory  string
	lastSeed       int
	lastExport     exportSettings
	lastFillFields map[string]string
	sandboxState   SandboxState
}

// NewController returns the Controller for the window of host.
func NewController(host *widgets.Host) *Controller {
	return &Controller{Host: host, ProbeSandbox: sandbox.Probe}
}
