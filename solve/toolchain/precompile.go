package toolchain

import (
	"context"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"boardlab/solve/sandbox"
)

// nextInclude matches whitespace and comments, and then an #include <…>. A comment that contains a backslash or a
// trigraph does not match, since a line continuation can move its end.
var nextInclude = sync.OnceValue(func() *regexp.Regexp {
	const lineComment, blockComment = `//(?:[^\r\n\\?]|\?+[^\r\n\\?/])*\?*[\r\n]`, `/\*(?:[^*\\]|\*+[^*/\\])*\*+/`
	return regexp.MustCompile(`\A(?:\s|` + lineComment + `|` + blockComment + `)*#[ \t]*include[ \t]*<(bits/stdc\+\+\.h|[a-z_]+(?:\.h)?)>[ \t]*(?:[\r\n]|//|/\*)`)
})

// listLeadingIncludes returns the system headers that a C++ source includes before anything else, up to
// bits/stdc++.h. Only those can be precompiled: after a macro or a pragma, GCC may still accept the precompiled form
// although the header would compile differently.
func listLeadingIncludes(sources sourceSet) (headers []string) {
	if sources.language != cpp || sources.displayName == "" {
		return nil
	}
	for text := sources.files[0].Data; !slices.Contains(headers, standardHeader); {
		match := nextInclude().FindSubmatchIndex(text)
		if match == nil {
			break
		}
		header := string(text[match[2]:match[3]])
		if slices.ContainsFunc(sources.files, func(f File) bool { return path.Base(f.Name) == header }) || header == "testlib.h" {
			break // not a system header
		}
		headers, text = append(headers, header), text[match[3]+1:]
	}
	return headers
}

// precompiledHeader is a sequence of headers that several sources begin with.
type precompiledHeader struct {
	headers []string
	started atomic.Bool
}

// planPrecompiledHeaders returns, for each list of leading includes in includeLists, the longest prefix that enough of
// the lists share to pay for precompiling it. The map is keyed by the joined list.
func planPrecompiledHeaders(includeLists [][]string) map[string]*precompiledHeader {
	const minSourceCount = 4
	counts := map[string]int{}
	for _, headers := range includeLists {
		for i := range headers {
			counts[joinHeaders(headers[:i+1])]++
		}
	}
	byPrefix, byList := map[string]*precompiledHeader{}, map[string]*precompiledHeader{}
	for _, headers := range includeLists {
		length := 0
		for length < len(headers) && counts[joinHeaders(headers[:length+1])] >= minSourceCount {
			length++
		}
		if length == 0 {
			continue
		}
		prefix := joinHeaders(headers[:length])
		if byPrefix[prefix] == nil {
			byPrefix[prefix] = &precompiledHeader{headers: headers[:length]}
		}
		byList[joinHeaders(headers)] = byPrefix[prefix]
	}
	return byList
}

func joinHeaders(headers []string) string { return strings.Join(headers, " ") }

// findPrecompiledHeader returns the directory of the precompiled header for sources, or "" if none is available. The
// first caller builds a planned one, and concurrent callers do not wait.
func (b *Builder) findPrecompiledHeader(ctx context.Context, tool toolchain, sources sourceSet) string {
	headers := listLeadingIncludes(sources)
	if headers == nil {
		return ""
	}
	planned := b.precompiledHeaders[joinHeaders(headers)]
	if planned != nil {
		headers = planned.headers
	}
	var includes []byte
	for _, header := range headers {
		includes = fmt.Appendf(includes, "#include <%s>\n", header)
	}
	// GCC loads the precompiled form in place of the first header, and opens the file beside it for each later #include.
	headerPath := path.Join(outputDirectory, headers[0])
	files := []File{{Name: "all.h", Data: includes}, {Name: headerPath, Data: fmt.Appendf(nil, readResource("forward.txt"), headers[0])}}
	command := slices.Concat(tool.command, []string{"-x", "c++-header", "all.h", "-o", headerPath + ".gch"})
	cacheEntry := b.getCacheEntry(tool, command, files)
	if !use(cacheEntry) && claimPrecompilation(tool, planned, cacheEntry) {
		_, _ = b.runCompiler(ctx, tool.newCompiler(command), files, cacheEntry) // on failure, sources compile without it
	}
	if !use(cacheEntry) {
		return ""
	}
	return cacheEntry
}

// claimPrecompilation reports whether the caller is the one to build the precompiled header cacheEntry.
func claimPrecompilation(tool toolchain, planned *precompiledHeader, cacheEntry string) bool {
	if !tool.precompilesOnReuse {
		return planned != nil && planned.started.CompareAndSwap(false, true)
	}
	marker := cacheEntry + ".seen"
	if os.Remove(marker) == nil {
		return true
	}
	_ = os.WriteFile(marker, nil, 0o600) // on failure, sources compile without the precompiled header
	return false
}

// accelerate returns compiler with the options that only save time: a precompiled header, and a faster linker.
func (b *Builder) accelerate(ctx context.Context, tool toolchain, sources sourceSet, compiler *sandbox.Runnable) *sandbox.Runnable {
	accelerated := *compiler
	if tool.hasGoldLinker && sources.displayName != "" {
		accelerated.Command = append(slices.Clip(accelerated.Command), "-fuse-ld=gold")
	}
	if directory := b.findPrecompiledHeader(ctx, tool, sources); directory != "" {
		accelerated.Command = append(slices.Clip(accelerated.Command), "-I", directory)
		accelerated.ReadablePaths = append(slices.Clip(accelerated.ReadablePaths), directory)
	}
	return &accelerated
}
