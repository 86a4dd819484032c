# mpilab-lda: the front end in labs/lda, linked with the tuned sampler.
# Any other sampler links the same way: its objects, $(LDA_FRONT_END) and $(LDA_LIBRARIES).
LDA_FRONT_SOURCES := $(wildcard labs/lda/*.c)
LDA_TRAINER_SOURCES := $(wildcard solutions/lda-trainer/*.c)
LDA_FRONT_END := $(BUILD)/lib/liblda.a
LDA_LIBRARIES = $(call once,LDA_MPI_LINK,$(MPICC) --showme:link) -lz -lm

PRODUCTS += $(BUILD)/bin/mpilab-lda $(LDA_FRONT_END)
TIDY += $(LDA_FRONT_SOURCES) $(LDA_TRAINER_SOURCES)

$(BUILD)/obj/labs/lda/%: FLAGS = $(MPI_FLAGS)
$(BUILD)/obj/solutions/lda-trainer/%: FLAGS = $(MPI_FLAGS) -Ilabs/lda -O3 -ffp-contract=fast

$(LDA_FRONT_END): $(call objects,$(LDA_FRONT_SOURCES))
	@mkdir -p $(@D)
	@echo "  AR    $@"
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/bin/mpilab-lda: $(call objects,$(LDA_TRAINER_SOURCES)) $(LDA_FRONT_END)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDA_LIBRARIES) -o $@
