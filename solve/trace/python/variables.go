package python

import "boardlab/solve/trace/recording"

// declareVariables numbers the variables of all functions consecutively.
func (d *decoder) declareVariables() {
	for _, function := range d.program.Functions {
		d.firstVariables = append(d.firstVariables, int32(len(d.usages)))
		d.usages = append(d.usages, make([]variableUsage, len(function.Variables))...)
	}
}

// noteUsage classifies a value that is stored in a slot of o, if o is a frame.
func (d *decoder) noteUsage(o *object, slot, word int32) {
	if o.kind != frameKind {
		return
	}
	function := d.calls[o.call].function
	if !d.check(slot >= 0 && int(slot) < len(d.program.Functions[function].Variables)) {
		return
	}
	usage := &d.usages[d.firstVariables[function]+slot]
	switch word {
	case 0:
	case hiddenHandle << 1:
		usage.hasHidden = true
	default:
		budget := 64
		usage.hasData, usage.hasContainer = true, usage.hasContainer || d.mayHaveContainer(word, &budget)
	}
}

// mayHaveContainer reports whether word is or can come to contain a container. It assumes so after visiting budget values.
func (m *memory) mayHaveContainer(word int32, budget *int) bool {
	o := m.getObject(word)
	if *budget--; o.kind != objectKind(recording.Record) {
		return *budget < 0 || o.kind > objectKind(recording.String)
	}
	for _, element := range o.slots {
		if *budget < 0 || m.mayHaveContainer(element, budget) {
			return true
		}
	}
	return false
}

// listVariables fills in the variables and the sites. A name that only held modules, functions or classes is not listed.
func (d *decoder) listVariables() {
	locals := make([][]int32, len(d.program.Functions))
	for index, function := range d.program.Functions {
		for slot, name := range function.Variables {
			usage := d.usages[int(d.firstVariables[index])+slot]
			if usage.hasHidden && !usage.hasData {
				continue
			}
			variable := recording.Variable{Name: name, IsParameter: slot < function.ParameterCount, IsScalar: !usage.hasContainer}
			if index == 0 {
				d.Globals = append(d.Globals, int32(len(d.Variables)))
			} else {
				variable.Function = function.Name
				locals[index] = append(locals[index], int32(len(d.Variables)))
			}
			d.Variables = append(d.Variables, variable)
			d.variables = append(d.variables, variableSlot{int32(index), int32(slot)})
		}
	}
	for _, site := range d.program.Sites {
		d.Sites = append(d.Sites,
			recording.Site{Line: site.Line, Locals: locals[site.Function]},
			recording.Site{Line: site.Line, Locals: locals[site.Function], IsResumed: true})
	}
}
