.PHONY: run build test lint bench fuzz dist

# Debian and Ubuntu packages. Elsewhere, see the README.
BUILD_PACKAGES = gcc libc6-dev pkg-config libgl-dev libx11-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev
RUN_PACKAGES = $(BUILD_PACKAGES) libgl1-mesa-dri fonts-wqy-microhei fonts-dejavu-core fonts-noto-color-emoji
TEST_PACKAGES = $(RUN_PACKAGES) g++ python3 default-jdk-headless xvfb xauth xdotool poppler-utils chromium texlive-latex-base texlive-pictures \
	g++-mingw-w64-x86-64-win32 wine wine64

# golangci-lint covers the lines changed since its configuration was added, so it needs the git history.
GOLANGCI_LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
LINT_BASE = $(firstword $(shell git log --diff-filter=A --format=%H -- .ci/golangci.yml))

run: build
	./boardlab $(FILE)

build:
	@sh .ci/install-packages $(RUN_PACKAGES)
	go build -o boardlab .

test:
	@sh .ci/install-packages $(TEST_PACKAGES)
	go test -timeout 30m ./...
	go test -race -short -timeout 30m ./gui/editor ./gui/widgets ./gui/window ./solve/judge ./solve/sandbox ./solve/load

lint:
	@sh .ci/install-packages $(BUILD_PACKAGES) gcc-mingw-w64-x86-64
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt -w on: $$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	$(if $(LINT_BASE),go run $(GOLANGCI_LINT) run --config .ci/golangci.yml --new-from-rev $(LINT_BASE) ./...)
	CGO_ENABLED=0 GOOS=darwin go build -o /dev/null .
	CGO_ENABLED=0 GOOS=windows go build -o /dev/null .
	CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc go build -o /dev/null .

bench:
	go test -p 1 -run '^$$' -bench . -benchmem ./...

FUZZ_TIME = 10m
fuzz:
	for parser in solve/load:PuzzleFile solve/load:JudgeText solve/load:Clipboard solve/load:Archive \
		model/constraint:Constraints solve/kinds/custom:Description solve/kinds/custom:Inference solve/trace:Lines solve/problempkg/writer:Package; do \
		go test ./$${parser%:*} -run '^$$' -fuzz Fuzz$${parser#*:} -fuzztime $(FUZZ_TIME) || exit 1; \
	done

dist:
	@sh .ci/install-packages $(BUILD_PACKAGES) gcc-mingw-w64-x86-64 icoutils zip
	sh .ci/dist
