# build/ is laid out as a prefix already, so installing is copying.
PREFIX ?= /usr/local
TARGET = $(DESTDIR)$(PREFIX)
MANUAL := share/man/man1/mpilab.1
COMPLETION := share/bash-completion/completions/mpilab
# A packed course has no solutions/, and so no trainer.
INSTALLED := bin/mpilab $(if $(wildcard solutions/lda-trainer),bin/mpilab-lda) lib/mpilab \
             share/mpilab $(MANUAL) $(COMPLETION)

PRODUCTS += $(BUILD)/$(MANUAL) $(BUILD)/$(COMPLETION)
$(BUILD)/$(MANUAL): grader/install/manual.sh $(BUILD)/bin/mpilab
	@mkdir -p $(@D) && sh $^ >$@

$(BUILD)/$(COMPLETION): grader/install/completion.bash
	@install -D -m 644 $< $@

.PHONY: install uninstall dist test-install
install: all uninstall
	@mkdir -p "$(TARGET)"
	@umask 022 && { tar -C $(BUILD) -ch --hard-dereference $(INSTALLED) && \
	    tar -c --transform 's|^|share/doc/mpilab/|' README.md docs; } | \
	    tar -C "$(TARGET)" -x --ignore-zeros --no-same-owner --no-same-permissions
	@chmod -R a+rX $(foreach path,$(INSTALLED) share/doc/mpilab,"$(TARGET)/$(path)")
	@echo "Installed $(TARGET)/bin/mpilab"

uninstall:
	@rm -rf $(foreach path,$(INSTALLED) share/doc/mpilab,"$(TARGET)/$(path)")

SOURCES := Makefile README.md labs solutions grader viz docs .ci .devcontainer .clang-format \
           .clang-tidy .gitignore
dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/mpilab-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
	    --transform 's|^|mpilab-$(VERSION)/|' $(SOURCES)

PRODUCT_TESTS += test-install
test-install:
	MAKE="$(MAKE)" sh grader/install/test.sh $(BUILD)
