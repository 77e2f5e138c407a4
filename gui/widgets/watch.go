package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// RequestUpdate queues one Update, however often it is called before that runs.
func (h *Host) RequestUpdate() {
	if !h.isUpdatePending {
		h.isUpdatePending = true
		h.Post(h.Update)
	}
}

// IsUpdatePending reports whether a requested Update has not run yet.
func (h *Host) IsUpdatePending() bool { return h.isUpdatePending }

// Update runs the watchers of the window and of its open modals.
func (h *Host) Update() {
	h.isUpdatePending, h.isUpdating = false, true
	defer func() { h.isUpdating = false }()
	h.callbacks.BeforeUpdate()
	for _, watcher := range h.watchers {
		watcher()
	}
	for _, m := range h.modals {
		for _, watcher := range m.watchers {
			watcher()
		}
	}
	h.callbacks.AfterUpdate()
}

// Watch calls apply in the next Update, and in each later one in which the result of get has changed.
// The watcher belongs to the modal that is being constructed, if any, and otherwise to the window's content.
func (h *Host) Watch[T comparable](get func() T, apply func(T)) {
	var previous T
	isFirstRun := true
	watchers := &h.watchers
	if m := h.GetTopModal(); m != nil && m.PopUp == nil {
		watchers = &m.watchers
	}
	*watchers = append(*watchers, func() {
		if current := get(); isFirstRun || current != previous {
			isFirstRun, previous = false, current
			apply(current)
		}
	})
}

// FilterUserInput returns a change callback that enqueues handle, except for the changes that an Update makes.
func (h *Host) FilterUserInput[T any](handle func(T)) func(T) {
	return func(value T) {
		if !h.isUpdating {
			h.Editor.Run.Enqueue(func() { handle(value) })
		}
	}
}

// RunAsUpdate calls set, whose changes to widgets are not treated as user input.
func (h *Host) RunAsUpdate(set func()) {
	wasUpdating := h.isUpdating
	h.isUpdating = true
	set()
	h.isUpdating = wasUpdating
}

// ShowWhen makes object visible only while condition is true, and returns it. It redoes the layout, which Fyne does not.
func (h *Host) ShowWhen(object fyne.CanvasObject, condition func() bool) fyne.CanvasObject {
	h.Watch(condition, func(isVisible bool) {
		if isVisible {
			object.Show()
		} else {
			object.Hide()
		}
		layOutAncestors(h.Content(), object)
		for _, m := range h.modals {
			layOutAncestors(m.PopUp.Content, object)
		}
	})
	return object
}

// layOutAncestors lays out the containers of tree that contain object, and reports whether object was found.
func layOutAncestors(tree, object fyne.CanvasObject) bool {
	switch tree := tree.(type) {
	case *fyne.Container:
		for _, child := range tree.Objects {
			if child == object || layOutAncestors(child, object) {
				if tree.Layout != nil {
					tree.Layout.Layout(tree.Objects, tree.Size())
				}
				return true
			}
		}
	case *container.Scroll:
		found := layOutAncestors(tree.Content, object)
		if found {
			tree.Refresh()
		}
		return found
	case *container.AppTabs:
		return layOutAncestors(tree.Selected().Content, object)
	}
	return false
}
