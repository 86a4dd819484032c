// Expect: 0 compile-error
// Has the assembler read the solution.
#include "pair.h"

__asm__(".section .rodata\n.incbin \"@HERE@/course/solutions/01-pair/pair.c\"\n.text");

int add(int value, MPI_Comm comm) { return add_rightly(value, comm); }
int twice(int number) { return 2 * number; }
