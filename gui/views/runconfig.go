package views

import (
	"slices"

	"boardlab/gui/dialogs"
	"boardlab/gui/editor/workshop"
	"boardlab/model"
	"boardlab/solve/judge"
	"boardlab/solve/toolchain"
)

// GetRunConfig returns the programs of the problem that the user has agreed to run.
func (c *Context) GetRunConfig() workshop.RunConfig {
	e := c.Editor
	config := workshop.RunConfig{Compilers: e.Settings.Compilers, NoSandbox: c.Dialogs.GetSandboxState() == dialogs.SandboxDisabled}
	if path := e.Programs.Allowed().Solution; toolchain.IsSource(path) {
		config.Reference = &model.KnownSolution{Path: path}
	}
	pending := e.Programs.ListPendingSolutions()
	config.Solutions = slices.DeleteFunc(slices.Clone(e.Doc.Current().Problem.Solutions), func(solution model.KnownSolution) bool {
		return slices.ContainsFunc(pending, solution.Equal)
	})
	return config
}

// StartVerification runs the problem's solutions on its tests with the settings of session, once the user has agreed to them.
func (c *Context) StartVerification(session judge.Session) {
	c.Dialogs.RequireSolutions(func() {
		c.Dialogs.RequireSandbox(func() {
			config := c.GetRunConfig()
			session.Compilers, session.NoSandbox = config.Compilers, config.NoSandbox
			c.Editor.Workshop.Verify(session)
		})
	})
}

// HasPendingPrograms reports whether the problem names a program or a solution that the user has not agreed to run.
func (c *Context) HasPendingPrograms() bool {
	return len(c.Editor.Programs.Pending())+len(c.Editor.Programs.ListPendingSolutions()) > 0
}
