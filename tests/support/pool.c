#include "support/pool.h"

#include <stdlib.h>

typedef struct Block {
    struct Block *next;
    max_align_t data[];
} Block;

static Block *blocks;

void *pool_allocate(size_t size) {
    Block *block = calloc(1, sizeof *block + size);
    if (!block) {
        abort();
    }
    block->next = blocks;
    blocks = block;
    return block->data;
}

void pool_empty(void) {
    while (blocks) {
        Block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}
