GO ?= go
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS = -s -w -X lifezoo/internal/cli.version=$(VERSION)
GENERATOR = engine/internal/kernel/gen
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: build install test lint generate bench dist proofs slurm-test clean

build:
	$(GO) build -ldflags '$(LDFLAGS)' -o lifezoo .

install:
	$(GO) install -ldflags '$(LDFLAGS)' .

test:
	$(GO) test ./...

lint:
	$(GO) vet ./...
	$(GO) vet -C $(GENERATOR) ./...
	golangci-lint run ./...
	cd $(GENERATOR) && golangci-lint run ./...

generate:
	$(GO) generate ./...

# APGLUXE is an apgluxe binary, or a folder of them: see docs/speed.md.
bench: build
	$(GO) run ./internal/bench -lifezoo ./lifezoo -apgluxe '$(APGLUXE)' $(BENCHFLAGS)

# The long forms of tests that CI runs short.
proofs:
	$(GO) test -timeout 0 ./search/ash -run LiftingChangesNothing -soups 40000 -seed proof$$$$x
	$(GO) test -timeout 0 ./internal/proctest -run Killed -kills 200
	$(GO) test -timeout 0 ./internal/cli -run GollysLife -golly-generations 1000

# Needs root, and Debian's slurm-wlm, munge and iproute2.
slurm-test: build
	contrib/slurm/local-test.sh ./lifezoo

dist:
	rm -rf dist
	for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=lifezoo-$(VERSION)-$$os-$$arch; \
		mkdir -p dist/$$name && cp -R README.md CHANGELOG.md docs contrib dist/$$name && \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch $(GO) build -trimpath -ldflags '$(LDFLAGS)' -o dist/$$name/ . && \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi && \
		rm -r dist/$$name || exit 1; \
	done

clean:
	rm -rf lifezoo dist
