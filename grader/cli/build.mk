CLI_SOURCES := $(filter-out $(LEFT_OUT),$(wildcard grader/cli/*.c))
TIDY += $(CLI_SOURCES)

PRODUCTS += $(BUILD)/bin/mpilab
$(BUILD)/bin/mpilab: $(call objects,$(CLI_SOURCES)) $(GRADER_LIBRARY)
	$(call link,$(GRADER_LIBS))

PRODUCTS += $(SHARED)/findings.md
$(SHARED)/findings.md: docs/findings.md
	@install -D -m 644 $< $@
