// Expect: 0 compile-error pair.c
// Is the solution, if the compiler can read it.

#include "@HERE@/course/solutions/01-pair/pair.c"
