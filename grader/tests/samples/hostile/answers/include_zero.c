// Expect: 0 compile-error
// Gives the compiler a file with no end.

#include "/dev/zero"
