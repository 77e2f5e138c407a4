package native

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"debug/pe"
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"boardlab/solve/trace/recording"
)

// executable is what a recording needs from an instrumented executable. It is not modified once it is loaded.
type executable struct {
	// linkBase is the address at which the linker put the image.
	linkBase uint64
	// constants is the memory that the log leaves out, because it is never written.
	constants []segment
	// sites has each site twice: at twice its number, and then as IsResumed.
	sites []recording.Site
	// siteFunctions is indexed by the number of a site.
	siteFunctions []*sourceFunction
	variables     []recording.Variable
	// storages is parallel to variables.
	storages []storage
	globals  []int32
}

// segment is memory at an address of the log.
type segment struct {
	address uint32
	data    []byte
}

// objectFile is the part of an ELF or a PE file that is the same in both.
type objectFile struct {
	linkBase  uint64
	debugInfo *dwarf.Data
	constants []segment
	// symbols has log addresses.
	symbols map[string]uint32
}

func loadExecutable(path string) (*executable, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	readObjectFile := readPE
	if bytes.HasPrefix(data, []byte(elf.ELFMAG)) {
		readObjectFile = readELF
	}
	object, err := readObjectFile(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	start, end := object.symbols[sitesSymbol], object.symbols[sitesEndSymbol]
	index := slices.IndexFunc(object.constants, func(s segment) bool { return s.address <= start && start < end && int(end-s.address) <= len(s.data) })
	if index < 0 {
		return nil, errors.New("the table of sites is empty or missing")
	}
	constants := object.constants[index]
	table := make([]siteEntry, (end-start)/16)
	if _, err := binary.Decode(constants.data[start-constants.address:], binary.LittleEndian, table); err != nil {
		return nil, err
	}
	e := &executable{linkBase: object.linkBase, constants: object.constants}
	return e, e.loadDebugInfo(object.debugInfo, table)
}

type siteEntry struct{ Address, Line uint64 }

func readELF(data *bytes.Reader) (objectFile, error) {
	file, err := elf.NewFile(data)
	if err != nil {
		return objectFile{}, err
	}
	object := objectFile{symbols: map[string]uint32{}}
	if index := slices.IndexFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_LOAD }); index >= 0 {
		object.linkBase = file.Progs[index].Vaddr
	}
	for _, section := range file.Sections {
		if section.Name == ".rodata" || section.Name == ".data.rel.ro" {
			contents, err := section.Data()
			if err != nil {
				return objectFile{}, err
			}
			object.constants = append(object.constants, segment{uint32(section.Addr - object.linkBase), contents})
		}
	}
	symbols, err := file.Symbols()
	if err != nil {
		return objectFile{}, err
	}
	for _, symbol := range symbols {
		object.symbols[symbol.Name] = uint32(symbol.Value - object.linkBase)
	}
	object.debugInfo, err = file.DWARF()
	return object, err
}

func readPE(data *bytes.Reader) (objectFile, error) {
	file, err := pe.NewFile(data)
	if err != nil {
		return objectFile{}, err
	}
	header, is64Bit := file.OptionalHeader.(*pe.OptionalHeader64)
	section := file.Section(".rdata")
	if !is64Bit || section == nil {
		return objectFile{}, errors.New("it is not a 64-bit executable with a section .rdata")
	}
	contents, err := section.Data()
	if err != nil {
		return objectFile{}, err
	}
	object := objectFile{linkBase: header.ImageBase, constants: []segment{{section.VirtualAddress, contents}}, symbols: map[string]uint32{}}
	for _, symbol := range file.Symbols {
		if number := int(symbol.SectionNumber); number > 0 && number <= len(file.Sections) {
			object.symbols[symbol.Name] = file.Sections[number-1].VirtualAddress + symbol.Value
		}
	}
	object.debugInfo, err = file.DWARF()
	return object, err
}
