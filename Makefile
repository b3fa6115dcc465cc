# Building needs a C compiler and make. CC, CPPFLAGS, CFLAGS, LDFLAGS and LDLIBS are honoured.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BUILD ?= build
CFLAGS ?= -O2 -g

VERSION := $(shell sed -n 's/^static const char version\[\] = "\(.*\)";/\1/p' tools/lib/base/options.c)
BASE_FLAGS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Itools/lib -pthread -Wall -Wextra
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LDLIBS) -lm

PROGRAMS := $(patsubst tools/%.c,$(BUILD)/bin/%,$(wildcard tools/*.c))
SCRIPTS := $(patsubst tools/%,$(BUILD)/bin/%,$(wildcard tools/*.sh))
SHELL_PARTS := $(wildcard tools/lib/shell/*.sh)
HELPERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/programs/*.c))
LIBRARY := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tools/lib/*/*.c))
COMMANDS := $(notdir $(PROGRAMS) $(SCRIPTS))
PAGES := $(notdir $(wildcard man/*.[157]))
COMPLETIONS = $(DESTDIR)$(DATADIR)/bash-completion/completions
page_path = $(DESTDIR)$(MANDIR)/man$(subst .,,$(suffix $(1)))/$(1)

.PHONY: all helpers test check lint bench install uninstall dist clean base-flags
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS) $(SCRIPTS)

helpers: $(HELPERS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/libfold.a: $(LIBRARY)
	rm -f $@
	$(AR) rcs $@ $^

$(PROGRAMS): $(BUILD)/bin/%: $(BUILD)/obj/tools/%.o $(BUILD)/libfold.a
	@mkdir -p $(@D)
	$(LINK)

$(HELPERS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libfold.a
	@mkdir -p $(@D)
	$(LINK)

# A built script is one file: each "source" line gives way to the file that it names.
$(SCRIPTS): $(BUILD)/bin/%: tools/% $(SHELL_PARTS)
	@mkdir -p $(@D)
	sed $(foreach part,$(SHELL_PARTS),-e '/^source .*\/$(notdir $(part))"$$/r $(part)') \
	    -e '/^source /d' -e '/^# make puts /d' -e 's/@VERSION@/$(VERSION)/' $< > $@
	chmod 755 $@

test check: all helpers
	BUILD=$(BUILD) ci/bats.sh

lint:
	ci/lint.sh

# make bench BENCH_INPUT=FILE times your own perf script text.
bench: all helpers
	BUILD=$(BUILD) tests/bench.sh $(BENCH_INPUT)

install: all
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(DATADIR)/foldutils" "$(COMPLETIONS)"
	install -m 755 $(PROGRAMS) $(SCRIPTS) "$(DESTDIR)$(BINDIR)"
	install -m 644 examples/*.rules "$(DESTDIR)$(DATADIR)/foldutils"
	$(foreach page,$(PAGES),install -D -m 644 man/$(page) "$(call page_path,$(page))" &&) true
	$(foreach name,$(COMMANDS),install -m 644 tools/completion.bash "$(COMPLETIONS)/$(name)" &&) true

uninstall:
	rm -f $(foreach name,$(COMMANDS),"$(DESTDIR)$(BINDIR)/$(name)" "$(COMPLETIONS)/$(name)")
	rm -f $(foreach page,$(PAGES),"$(call page_path,$(page))")
	rm -f $(foreach file,$(wildcard examples/*.rules),"$(DESTDIR)$(DATADIR)/foldutils/$(notdir $(file))")
	-rmdir "$(DESTDIR)$(DATADIR)/foldutils"

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/foldutils-$(VERSION).tar.gz --owner=0 --group=0 --sort=name \
	    --transform 's,^,foldutils-$(VERSION)/,' \
	    Makefile README.md tools man tests fixtures examples ci .ci .clang-format .clang-tidy .shellcheckrc .github

clean:
	rm -rf $(BUILD)

base-flags:
	@echo $(BASE_FLAGS)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
