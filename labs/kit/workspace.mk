# Builds and runs this lab by hand, without mpilab.
#   make          build ./demo
#   make run      run it on N ranks: make run N=3 ARGS="..."
#   make test     run the unit tests, if the lab has a tests.c
#   make tour     build ./tour, if the lab has a tour.c
# A lab may add targets, in other .mk files of this folder.
N = 4
CFLAGS = -g -Wall -Wextra -Wno-unused-parameter $(shell cat compile_flags.txt)
# By name, so that a copy which you keep beside your file is not built with it.
SOURCES = @SOURCES@
# In a container you may well be root, which mpirun refuses unless it is told.
AS_ROOT = $(if $(filter 0,$(shell id -u)),--allow-run-as-root)
# Where mpilab keeps its own labs, as `mpilab init` noted.
STOCK_RECORD = ../.mpilab/stock-labs
STOCK = $$(cat $(STOCK_RECORD))
BUILT = demo unit-tests tour

demo: $(SOURCES) $(wildcard *.h)
	mpicc $(CFLAGS) $(SOURCES) -lm -o $@

run: demo
	mpirun $(AS_ROOT) --oversubscribe -n $(N) ./demo $(ARGS)

# Criterion brings its own main, so the lab's is renamed.
unit-tests: tests.c $(filter-out main.c,$(SOURCES)) $(wildcard *.h)
	mpicc $(CFLAGS) -Dmain=lab_main $(filter %.c,$^) -lcriterion -lm -o $@

test: unit-tests
	./unit-tests

tour: tour.c
	mpicc $(CFLAGS) tour.c -lm -o $@

clean:
	rm -f $(BUILT)

$(STOCK_RECORD):
	@echo "This needs a workspace that is up to date: run mpilab init." >&2; exit 1

include $(wildcard *.mk)

.PHONY: run test clean
