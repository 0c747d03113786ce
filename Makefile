.DEFAULT_GOAL := help
.PHONY: help build test race fuzz lint golden eval gate weights bench bench-compare report report-check clients dist

THRESH := go run ./cmd/thresh
# Public transcripts with labels. They are not ours to ship, so they live beside the repository.
REAL ?= ../shared/corpus
# Its authors whose text and labels were not read while the cues were written.
SET_ASIDE := d-kimuson,firedogs2x,hornsyld,melagiri,moredip,packmindhub,polecatspeaks
FUZZTIME ?= 1m

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  %-14s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Build ./thresh
	go build -o thresh ./cmd/thresh

test: ## Run all tests, with a fixed seed for the properties
	RAPID_SEED=1 go test ./...

race: ## Run all tests under the race detector
	RAPID_SEED=1 go test -race ./...

fuzz: ## Run the properties at length, then each fuzz target for FUZZTIME
	RAPID_CHECKS=10000 go test -count 1 -timeout 0 ./core/...
	@for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $$package || exit; done; done

lint: ## Run go vet and golangci-lint
	go vet -tags clients ./...
	go tool -modfile=.ci/lint.mod golangci-lint run --build-tags clients

golden: ## Regenerate the golden files
	go test ./golden ./cmd/thresh/internal/report -update

eval: ## Score the bundled corpus, or CORPUS=folder
	$(THRESH) eval $(CORPUS)

gate: ## Hold the bundled corpus to its floors, and the real one where it is present
	$(THRESH) gate
	$(if $(wildcard $(REAL)/learn),$(THRESH) gate $(REAL) --cross-validate --config .ci/real-floors.json)

weights: ## Fit the embedded weights to the real corpus
	$(THRESH) fit $(REAL) -o core/learn/weights.json

# In rounds, so that a busy spell of the machine falls on a job and its baseline alike.
bench: ## Run the benchmarks on one core, into bench.txt
	for round in $$(seq 10); do go test -run '^$$' -bench . -cpu 1 -timeout 0 ./bench || exit; done > bench.txt

bench-compare: ## Compare the benchmarks with those of BASE=revision
	bench/compare.sh $(BASE)

report: ## Regenerate REPORT.md; its speed section only after make bench
	$(THRESH) report $(if $(wildcard $(REAL)/learn),--real $(REAL) --set-aside $(SET_ASIDE)) $(if $(wildcard bench.txt),--bench bench.txt)

report-check: ## Fail if the bundled figures in REPORT.md are stale
	$(THRESH) report --check

clients: ## Show that the real pi, Codex and Claude Code work with thresh (needs Linux and npm)
	go test -tags clients -count 1 -timeout 30m -v ./golden/clients

dist: ## Build archives with checksums for Linux, macOS and Windows in dist/
	.ci/dist
