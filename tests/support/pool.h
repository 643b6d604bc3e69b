// Memory that lasts until the running test ends, so that a failed assertion leaks nothing.
#pragma once

#include <stddef.h>

// Zeroed.
void *pool_allocate(size_t size);
#define POOL_ARRAY(Type, count) ((Type *)pool_allocate(sizeof(Type) * (size_t)(count)))

void pool_empty(void);
