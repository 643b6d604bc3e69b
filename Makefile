# A front for CMake. Libraries that the system lacks are installed into .deps/ from environment.yml.
#
#   make          builds build/bin/sandtable
#   make demo     plays the demo
#   make test     runs the tests
#   make fuzz     runs each fuzzer for five minutes, under the sanitisers; needs Clang
#   make bench    times every feature; BENCH passes options, such as BENCH='--backend cpu --only shadows'
#   make lint     checks formatting, and runs clang-tidy
#   make install  installs the libraries and the command under PREFIX, which is /usr/local by default
#   make package  makes build/sandtable-*.tar.gz, which runs wherever it is unpacked
#   make clean    removes the build, and keeps .deps/
#
# BUILD picks another build folder, and OPTIONS passes options to CMake when it is first configured. TARGETS narrows
# what is built, and TEST_OPTIONS goes to CTest.

BENCH ?=
BUILD ?= build
OPTIONS ?=
PREFIX ?= /usr/local
TARGETS ?= all
TEST_OPTIONS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

DEPS := $(CURDIR)/.deps
INSTALLED := .deps/environment.yml
MANAGER = $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))
CONFIGURE := cmake --fresh -S . -B $(BUILD) -DCMAKE_BUILD_TYPE=RelWithDebInfo $(OPTIONS)
IN_DEPS := PATH="$(DEPS)/bin:$$PATH"
SOURCES = $(shell find include src app bench examples tests -name '*.[ch]')

# The tests draw on lavapipe, under Vulkan's validation layer, when .deps/ has them.
LAVAPIPE = $(wildcard .deps/share/vulkan/icd.d/lvp_icd*.json)
VULKAN = $(if $(LAVAPIPE),VK_DRIVER_FILES="$${VK_DRIVER_FILES:-$(CURDIR)/$(LAVAPIPE)}" \
                          VK_LAYER_PATH="$(DEPS)/share/vulkan/explicit_layer.d")

.PHONY: all demo test fuzz bench lint install package clean

all: $(BUILD)/configured
	@$(IN_DEPS) cmake --build $(BUILD) --parallel $(JOBS) --target $(TARGETS)

demo: $(BUILD)/configured
	@$(IN_DEPS) cmake --build $(BUILD) --parallel $(JOBS) --target sandtable_command
	$(BUILD)/bin/sandtable demo

test: all
	@$(IN_DEPS) $(VULKAN) ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure $(TEST_OPTIONS)

fuzz:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/fuzz TARGETS=fuzzers \
	    TEST_OPTIONS="--label-regex fuzz $(TEST_OPTIONS)" OPTIONS="-DCMAKE_C_COMPILER=clang \
	    -DCMAKE_CXX_COMPILER=clang++ -DSAND_FUZZ=ON -DSAND_SANITIZE=address,undefined $(OPTIONS)"

bench: $(BUILD)/configured
	@$(IN_DEPS) cmake --build $(BUILD) --parallel $(JOBS) --target sandtable-bench >&2
	@$(BUILD)/bin/sandtable-bench --scratch $(BUILD)/bench-files $(BENCH)

# One file a run, as clang-tidy's analyser reports false faults in the files after the first.
lint: all
	@clang-format --dry-run --Werror $(SOURCES) $(wildcard src/gpu/shaders/* include/sandtable/pass/*.glsl)
	@printf '%s\n' $(filter %.c,$(SOURCES)) | xargs -P $(JOBS) -n 1 clang-tidy --quiet -p $(BUILD)

install: $(BUILD)/configured
	@$(IN_DEPS) cmake --build $(BUILD) --parallel $(JOBS) --target sandtable_installed
	@$(IN_DEPS) cmake --install $(BUILD) --prefix "$(PREFIX)"

# Always from .deps/, whose libraries are made to be moved.
package: $(INSTALLED)
	@$(MAKE) --no-print-directory TARGETS=sandtable_installed
	@cd $(BUILD) && $(IN_DEPS) cpack

clean:
	rm -rf $(BUILD)

$(BUILD)/configured: environment.yml $(wildcard $(INSTALLED))
	@if [ -d .deps ] || ! $(CONFIGURE) >/dev/null 2>&1; then \
	    $(MAKE) $(INSTALLED) && $(IN_DEPS) $(CONFIGURE) -G Ninja -DCMAKE_PREFIX_PATH="$(DEPS)" \
	        -DSAND_BUNDLE_FROM="$(DEPS)"; \
	fi
	@touch $@

$(INSTALLED): environment.yml
	$(if $(MANAGER),,$(error Some libraries are missing. Install micromamba, or those in environment.yml))
	rm -rf .deps
	$(MANAGER) env create --yes --quiet --prefix "$(DEPS)" --file environment.yml
	cp environment.yml $@
