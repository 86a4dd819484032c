#ifndef KERNEL_WIDE_H
#define KERNEL_WIDE_H

#include "kernel.h"

extern const struct kernel kernel_wide;

#endif
