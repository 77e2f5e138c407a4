package stepper

import (
	"fmt"
	"slices"
	"strings"

	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// frame locates a call among the steps.
type frame struct {
	firstStep int32
	// callerSite is where the parent waits.
	callerSite int32
	// outerChild is the nearest call, among this one and its ancestors, whose parent is another function.
	outerChild int32
}

func (t *Trace) indexFrames() {
	t.frames = make([]frame, len(t.Calls))
	lastSites, isStarted := make([]int32, len(t.Calls)), make([]bool, len(t.Calls))
	for i, step := range t.Steps {
		if !isStarted[step.Call] {
			isStarted[step.Call] = true
			f, call := frame{firstStep: int32(i), outerChild: step.Call}, t.Calls[step.Call]
			if call.Parent != recording.NoCall {
				f.callerSite = lastSites[call.Parent]
				if t.Calls[call.Parent].Function == call.Function {
					f.outerChild = t.frames[call.Parent].outerChild
				}
			}
			t.frames[step.Call] = f
		}
		lastSites[step.Call] = step.Site
	}
}

// slot is a variable of one call.
type slot struct{ variable, call int32 }

// state reads the variables after a step. It is valid while memoryMutex is held, until the next seek.
type state struct {
	*Trace
	step int
	// slots lists the locals, then the globals, and then the locals of the callers, which a lambda can see.
	slots      []slot
	localCount int
}

func (t *Trace) seek(step int) state {
	const maxCallerCount = 3
	t.Memory.Seek(step)
	s := state{Trace: t, step: step}
	addSlots := func(variables []int32, call int32) {
		for _, variable := range variables {
			s.slots = append(s.slots, slot{variable, call})
		}
	}
	if step < 0 {
		addSlots(t.Globals, recording.NoCall)
		return s
	}
	call := t.Steps[step].Call
	addSlots(t.getSite(step).Locals, call)
	s.localCount = len(s.slots)
	addSlots(t.Globals, recording.NoCall)
	for range maxCallerCount {
		child := t.frames[call].outerChild
		if call = t.Calls[child].Parent; call == recording.NoCall {
			break
		}
		addSlots(t.Sites[t.frames[child].callerSite].Locals, call)
	}
	return s
}

func (s state) read(at slot) recording.Value { return s.Memory.Read(at.variable, at.call) }

// findSlot returns the variable that a name means. Of two locals, the later hides the earlier.
func (s state) findSlot(name string) (at slot, found bool) {
	for _, at := range slices.Backward(s.slots[:s.localCount]) {
		if s.Variables[at.variable].Name == name {
			return at, true
		}
	}
	i := slices.IndexFunc(s.slots, func(at slot) bool { return s.Variables[at.variable].Name == name })
	if i < 0 {
		return slot{}, false
	}
	return s.slots[i], true
}

// readInteger evaluates a variable, or a field such as "cell.row".
func (s state) readInteger(path string) (integer int, found bool) {
	name, field, hasField := strings.Cut(path, ".")
	at, found := s.findSlot(name)
	if !found {
		return 0, false
	}
	value := s.read(at)
	for i := 0; hasField && value.Kind() == recording.Record && i < value.Len(); i++ {
		if value.FieldName(i) == field {
			value, hasField = value.Element(i), false
		}
	}
	if hasField || value.Kind() != recording.Integer {
		return 0, false
	}
	return int(value.Integer()), true
}

// listParameters returns the parameters of an active call.
func (s state) listParameters(call int32) (parameters []slot) {
	for _, variable := range s.getSite(int(s.frames[call].firstStep)).Locals {
		if s.Variables[variable].IsParameter {
			parameters = append(parameters, slot{variable, call})
		}
	}
	return parameters
}

// listCallerLocals returns the variables that the parent of an active call has in scope.
func (s state) listCallerLocals(child int32) (locals []slot) {
	for _, variable := range s.Sites[s.frames[child].callerSite].Locals {
		locals = append(locals, slot{variable, s.Calls[child].Parent})
	}
	return locals
}

// formatCall returns a call with its scalar arguments, such as "dfs(2,3)".
func (s state) formatCall(call int32) string {
	const maxArgumentCount = 4
	var arguments []string
	for _, at := range s.listParameters(call) {
		if text, isSmall := arrays.Format(s.read(at)); isSmall && s.Variables[at.variable].IsScalar && len(arguments) < maxArgumentCount {
			arguments = append(arguments, text)
		}
	}
	return fmt.Sprintf("%s(%s)", s.Calls[call].Function, strings.Join(arguments, ","))
}

// listCalls returns at most maxCount of the active calls, from the innermost.
func (s state) listCalls(maxCount int) (calls []int32) {
	if s.step < 0 {
		return nil
	}
	for call := s.Steps[s.step].Call; call != recording.NoCall && len(calls) < maxCount; call = s.Calls[call].Parent {
		calls = append(calls, call)
	}
	return calls
}

// scalar is a variable that is short enough to show whole.
type scalar struct {
	slot
	name, text string
}

// listScalars returns the locals and globals that are small, in the order of slots.
func (s state) listScalars() (scalars []scalar) {
	for _, at := range s.slots[:s.localCount+len(s.Globals)] {
		variable, value := s.Variables[at.variable], s.read(at)
		if visible, _ := s.findSlot(variable.Name); visible != at || value.Kind() == recording.Sequence {
			continue
		}
		if text, isSmall := arrays.Format(value); isSmall {
			scalars = append(scalars, scalar{at, variable.Name, text})
		}
	}
	return scalars
}

// findConstants samples the run, so that n, m and the like take no room among the variables.
func (t *Trace) findConstants() {
	const sampleCount, minSightings = 48, 6
	firstTexts, sightings := map[int32]string{}, map[int32]int{}
	for i := 0; i <= sampleCount && len(t.Steps) > 0; i++ {
		for _, v := range t.seek(t.start + (t.getLastStep()-t.start)*i/sampleCount).listScalars() {
			if text, isSeen := firstTexts[v.variable]; !isSeen {
				firstTexts[v.variable] = v.text
			} else if text != v.text {
				sightings[v.variable] = -sampleCount - 1
			}
			sightings[v.variable]++
		}
	}
	t.isConstant = make([]bool, len(t.Variables))
	for variable, count := range sightings {
		t.isConstant[variable] = count >= minSightings
	}
}

// Snapshot is the program's state after a step, as text.
type Snapshot struct {
	// CallStack starts with the outermost call.
	CallStack []string
	Variables map[string]string
}

// GetSnapshot returns the state after a step.
func (t *Trace) GetSnapshot(step int) Snapshot {
	t.memoryMutex.Lock()
	defer t.memoryMutex.Unlock()
	s, snapshot := t.seek(step), Snapshot{Variables: map[string]string{}}
	for _, call := range slices.Backward(s.listCalls(len(t.Calls))) {
		snapshot.CallStack = append(snapshot.CallStack, s.formatCall(call))
	}
	for _, v := range s.listScalars() {
		snapshot.Variables[v.name] = v.text
	}
	return snapshot
}
