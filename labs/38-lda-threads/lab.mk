#   make experiment    time the loops, optimised: make experiment THREADS=4
N = 1
THREADS = 2

experiment: $(SOURCES) $(wildcard *.h)
	mpicc $(CFLAGS) $(FAST) $(SOURCES) -lm -o timed
	OMP_NUM_THREADS=$(THREADS) ./timed

# mpirun would otherwise bind the one rank, and so all its threads, to one core.
run: export OMPI_MCA_hwloc_base_binding_policy = none
run: export PRTE_MCA_hwloc_default_binding_policy = none

BUILT += timed
.PHONY: experiment
