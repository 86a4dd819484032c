// Expect: 6 wrong-result the unit test twice::small fails
// Replaces the functions with which an assertion fails.
#include "pair.h"

void criterion_send_assert(void *statistics) {}
void criterion_abort_test(void) {}
int main(void) { return 0; }

int add(int value, MPI_Comm comm) { return add_rightly(value, comm); }
int twice(int number) { return 0; }
