# The screens, as a second program, so that a grading server needs no terminal library.
VIZ_FLAGS = -Iviz $(GRADER_FLAGS) \
    $(call system_headers,$(call once,CURSES_COMPILE,pkg-config --cflags-only-I ncursesw))
VIZ_LIBS = $(GRADER_LIBS) $(call once,CURSES_LINK,pkg-config --libs ncursesw)

VIZ_SOURCES := $(wildcard viz/scene/*.c viz/views/*.c viz/learn/*.c)
VIZ_TESTS := $(wildcard viz/tests/*.c)
VIZ_OBJECTS := $(call objects,$(VIZ_SOURCES))

$(BUILD)/obj/viz/%: FLAGS = $(VIZ_FLAGS)
$(BUILD)/obj/viz/tests/%: FLAGS = $(VIZ_FLAGS) -DVIZ_TESTS='"$(CURDIR)/viz/tests"'
TIDY += viz/main.c $(VIZ_SOURCES) $(VIZ_TESTS)

PRODUCTS += $(PRIVATE)/mpilab-viz
$(PRIVATE)/mpilab-viz: $(call objects,viz/main.c) $(VIZ_OBJECTS) $(GRADER_LIBRARY)
	$(call link,$(VIZ_LIBS))

TEST_PROGRAMS += $(BUILD)/tests/viz
$(BUILD)/tests/viz: $(call objects,$(VIZ_TESTS)) $(VIZ_OBJECTS) $(GRADER_LIBRARY)
	$(call link,$(VIZ_LIBS) $(CRITERION_LIBS))

TESTS += test-viz
.PHONY: test-viz
test-viz:
	$(BUILD)/tests/viz
