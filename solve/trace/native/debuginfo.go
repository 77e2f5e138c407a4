package native

import (
	"cmp"
	"debug/dwarf"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"boardlab/solve/trace/recording"
)

// entry is a node of the debug information. A nil entry has no attributes.
type entry struct {
	*dwarf.Entry
	parent   *entry
	children []*entry
	unit     *compileUnit
}

type compileUnit struct {
	entries map[dwarf.Offset]*entry
	types   map[*entry]*dataType
}

// getAttribute returns an attribute of e, or of the declaration that e defines.
func getAttribute[T any](e *entry, attribute dwarf.Attr) (value T, found bool) {
	const maxIndirectionCount = 4
	for i := 0; e != nil && !found && i < maxIndirectionCount; i++ {
		value, found = e.Val(attribute).(T)
		e = e.getDeclaration()
	}
	return value, found
}

func (e *entry) getDeclaration() *entry {
	offset, found := e.Val(dwarf.AttrSpecification).(dwarf.Offset)
	if !found {
		offset, _ = e.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset)
	}
	return e.unit.entries[offset]
}

func (e *entry) getName() string {
	name, _ := getAttribute[string](e, dwarf.AttrName)
	return name
}

func (e *entry) getNumber(attribute dwarf.Attr) int64 {
	number, _ := getAttribute[int64](e, attribute)
	return number
}

func (e *entry) isArtificial() bool {
	isArtificial, _ := getAttribute[bool](e, dwarf.AttrArtificial)
	return isArtificial
}

func (e *entry) getTypeEntry() *entry {
	offset, found := getAttribute[dwarf.Offset](e, dwarf.AttrType)
	if !found {
		return nil
	}
	return e.unit.entries[offset]
}

// readUnit returns the tree of the user's compile unit, which is the one with code at address.
func readUnit(data *dwarf.Data, address uint64) (*entry, error) {
	reader := data.Reader()
	first, err := reader.SeekPC(address)
	if err != nil {
		return nil, err
	}
	unit := &compileUnit{entries: map[dwarf.Offset]*entry{}, types: map[*entry]*dataType{}}
	root := &entry{Entry: first, unit: unit}
	for parent := root; parent != nil; {
		next, err := reader.Next()
		if err != nil {
			return nil, err
		}
		if next == nil {
			return nil, errors.New("the compile unit is truncated")
		}
		if next.Tag == 0 {
			parent = parent.parent
			continue
		}
		child := &entry{Entry: next, parent: parent, unit: unit}
		unit.entries[next.Offset], parent.children = child, append(parent.children, child)
		if next.Children {
			parent = child
		}
	}
	return root, nil
}

// sourceFunction is a function that has sites.
type sourceFunction struct {
	name string
	// isGenerated is set if the compiler wrote it, like an implicit constructor. It has no steps.
	isGenerated bool
	// locals indexes the variables.
	locals []int32
}

// storage says where a variable is, and how to read it.
type storage struct {
	dataType *dataType
	// location is a DWARF expression. It is empty for a constant that is only in the pool, at constantAddress.
	location        []byte
	constantAddress uint64
}

// debugInfoLoader adds the variables and the sites of a compile unit to an executable.
type debugInfoLoader struct {
	*executable
	data *dwarf.Data
	// isUserFile is indexed by the number of a file.
	isUserFile []bool
	table      []siteEntry
	// sitesByAddress indexes table.
	sitesByAddress []int
	// constantPool has the values of constants without storage. Its log address is constantPoolBase.
	constantPool []byte
}

const constantPoolBase = heapBase - 16<<20

func (e *executable) loadDebugInfo(data *dwarf.Data, table []siteEntry) error {
	root, err := readUnit(data, table[0].Address)
	if err != nil {
		return err
	}
	lines, err := data.LineReader(root.Entry)
	if err != nil || lines == nil {
		return cmp.Or(err, errors.New("the line table is missing"))
	}
	loader := debugInfoLoader{executable: e, data: data, table: table}
	directory, _ := root.Val(dwarf.AttrCompDir).(string)
	for _, file := range lines.Files() {
		loader.isUserFile = append(loader.isUserFile, file != nil && isUserFile(file.Name, directory))
	}
	for site, row := range table {
		e.sites = append(e.sites, recording.Site{Line: int32(row.Line)}, recording.Site{Line: int32(row.Line), IsResumed: true})
		e.siteFunctions = append(e.siteFunctions, &sourceFunction{isGenerated: true})
		loader.sitesByAddress = append(loader.sitesByAddress, site)
	}
	slices.SortFunc(loader.sitesByAddress, func(a, b int) int { return cmp.Compare(table[a].Address, table[b].Address) })
	loader.loadDeclarations(root)
	for i := 0; i < len(e.sites); i += 2 {
		e.sites[i+1].Locals = e.sites[i].Locals
	}
	e.constants = append(e.constants, segment{constantPoolBase, loader.constantPool})
	return nil
}

func isUserFile(name, compileDirectory string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	return !strings.HasSuffix(name, ">") && (isLocalFile(name) || strings.HasPrefix(name, strings.ReplaceAll(compileDirectory, `\`, "/")+"/"))
}

// loadDeclarations loads the functions and the global variables under parent.
func (l *debugInfoLoader) loadDeclarations(parent *entry) {
	for _, child := range parent.children {
		switch {
		case child.Tag == dwarf.TagSubprogram && child.Val(dwarf.AttrLowpc) != nil:
			l.loadFunction(child)
		case child.Tag == dwarf.TagVariable && parent.Tag != dwarf.TagSubprogram && parent.Tag != dwarf.TagLexDwarfBlock:
			l.addVariable(child, "")
		default:
			l.loadDeclarations(child)
		}
	}
}

// listSites returns the sites within the code of e.
func (l *debugInfoLoader) listSites(e *entry) (sites []int) {
	ranges, _ := l.data.Ranges(e.Entry) // unreadable ranges contain nothing
	for _, r := range ranges {
		start, _ := slices.BinarySearchFunc(l.sitesByAddress, r[0], func(site int, address uint64) int { return cmp.Compare(l.table[site].Address, address) })
		for i := start; i < len(l.table) && l.table[l.sitesByAddress[i]].Address < r[1]; i++ {
			sites = append(sites, l.sitesByAddress[i])
		}
	}
	return sites
}

func (l *debugInfoLoader) loadFunction(e *entry) {
	sites := l.listSites(e)
	if len(sites) == 0 {
		l.loadDeclarations(e)
		return
	}
	f := &sourceFunction{name: getFunctionName(e)}
	f.isGenerated = e.isArtificial() && !isLambda(e)
	for _, site := range sites {
		l.siteFunctions[site] = f
	}
	l.loadScope(e, f, sites)
}

// getOwner returns the class or the scope in which the function e is declared.
func getOwner(e *entry) *entry {
	for range 2 { // a constructor is an instance of the definition of a declaration
		e = cmp.Or(e.getDeclaration(), e)
	}
	return e.parent
}

func isLambda(e *entry) bool {
	return strings.HasPrefix(e.getName(), "operator()") && isClosureType(getOwner(e))
}

func isClosureType(e *entry) bool {
	return e.getName() == "" || strings.HasPrefix(e.getName(), "<lambda")
}

// getFunctionName returns a name without template arguments. A lambda has the name of the variable that is declared on its line.
func getFunctionName(e *entry) string {
	name := e.getName()
	if !isLambda(e) {
		if !strings.HasPrefix(name, "operator") {
			name, _, _ = strings.Cut(name, "<")
		}
		return name
	}
	closure := getOwner(e)
	name = "lambda"
	for _, sibling := range closure.parent.children {
		if sibling.Tag != dwarf.TagVariable {
			continue
		}
		target := stripQualifiers(sibling.getTypeEntry())
		if target == closure || strings.HasPrefix(target.getName(), "function<") && sibling.getNumber(dwarf.AttrDeclLine) == getClosureLine(closure, e) {
			name = sibling.getName()
		}
	}
	return name
}

// getClosureLine returns the line on which a lambda begins.
func getClosureLine(closure, method *entry) int64 {
	return cmp.Or(closure.getNumber(dwarf.AttrDeclLine), method.getNumber(dwarf.AttrDeclLine))
}

// loadScope adds the variables of scope and of its inner scopes to sites, from the lines of their declarations on.
func (l *debugInfoLoader) loadScope(scope *entry, f *sourceFunction, sites []int) {
	const tagParameterPack = 0x4108
	for _, child := range scope.children {
		if child.Tag != dwarf.TagVariable && child.Tag != dwarf.TagFormalParameter || f.isGenerated {
			continue
		}
		variable, isLocal := l.addVariable(child, f.name)
		if !isLocal {
			continue
		}
		f.locals = append(f.locals, variable)
		firstLine := child.getNumber(dwarf.AttrDeclLine)
		for _, site := range sites {
			if s := &l.sites[2*site]; int64(s.Line) >= firstLine || child.Tag == dwarf.TagFormalParameter {
				s.Locals = append(s.Locals, variable)
			}
		}
	}
	for _, child := range scope.children {
		switch child.Tag {
		case dwarf.TagLexDwarfBlock:
			l.loadScope(child, f, l.listSites(child))
		case dwarf.TagSubprogram:
			l.loadFunction(child)
		case dwarf.TagVariable, dwarf.TagInlinedSubroutine, tagParameterPack:
		default:
			l.loadDeclarations(child)
		}
	}
}

// addVariable adds the variable e if it is the user's own, and has a value. isLocal says that it belongs to a call.
func (l *debugInfoLoader) addVariable(e *entry, functionName string) (variable int32, isLocal bool) {
	name, file := e.getName(), int(e.getNumber(dwarf.AttrDeclFile))
	if name == "" || strings.HasPrefix(name, "__") || strings.Contains(name, ".") {
		return 0, false
	}
	if functionName == "" && (file < 0 || file >= len(l.isUserFile) || !l.isUserFile[file]) {
		return 0, false
	}
	t := e.unit.getType(e.getTypeEntry())
	location, _ := e.Val(dwarf.AttrLocation).([]byte)
	constantAddress := constantPoolBase + uint64(len(l.constantPool))
	if len(location) == 0 && !l.addConstant(e) {
		return 0, false
	}
	isCaptured := e.isArtificial() && name != "this"
	if name == "this" && t.layout == layoutPointer {
		t = &dataType{layout: layoutReference, element: t.element}
	}
	variable = int32(len(l.variables))
	l.variables = append(l.variables, recording.Variable{
		Name: name, Function: functionName, IsParameter: e.Tag == dwarf.TagFormalParameter && name != "this",
		IsScalar: t.isScalar(), IsReference: t.layout == layoutReference || isCaptured,
	})
	l.storages = append(l.storages, storage{t, location, constantAddress})
	if functionName == "" || len(location) > 0 && location[0] == opAddress {
		l.globals = append(l.globals, variable)
		return variable, false
	}
	return variable, true
}

// addConstant puts the constant value of e in the pool, and reports whether it has one.
func (l *debugInfoLoader) addConstant(e *entry) bool {
	switch value := e.Val(dwarf.AttrConstValue).(type) {
	case int64:
		l.constantPool = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(l.constantPool, uint64(value)), uint64(value>>63))
	case []byte:
		l.constantPool = append(l.constantPool, value...)
	case string:
		l.constantPool = append(append(l.constantPool, value...), 0)
	default:
		return false
	}
	return true
}
