.DEFAULT_GOAL := help
.PHONY: help build test lint golden eval

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  %-14s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Build ./thresh
	go build -o thresh ./cmd/thresh

test: ## Run all tests
	go test ./...

lint: ## Run go vet and golangci-lint
	go vet ./...
	go tool -modfile=.ci/lint.mod golangci-lint run

golden: ## Regenerate the golden files
	go test ./golden -update

eval: ## Score the bundled corpus, or CORPUS=folder
	go run ./cmd/thresh eval $(CORPUS)
