#   make train    link your sampler with the front end of mpilab-lda, and run it:
#                 make train ARGS="-est -dfile news.txt -ntopics 20 -niters 200 -dir model"
SAMPLER = $(wildcard lda_*.c)
FAST = -O2 -DNDEBUG

train: trainer
	mpirun $(AS_ROOT) --oversubscribe --bind-to none -n $(N) ./trainer $(ARGS)

trainer: $(SAMPLER) $(wildcard *.h) front-end.o
	mpicc $(CFLAGS) $(FAST) -I. $(SAMPLER) "$(STOCK)/lda/course/adapter.c" front-end.o -lz -lm -o $@

front-end.o: $(STOCK_RECORD)
	$(shell mpicc --showme:command) $(CFLAGS) -O2 -D_GNU_SOURCE -fno-openmp -r -nostdlib "$(STOCK)"/lda/*.c -o $@

BUILT += trainer front-end.o
.PHONY: train
