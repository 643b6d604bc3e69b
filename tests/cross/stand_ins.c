// The few functions of SDL and meshoptimizer that drawing cross/scene.c calls, so that a cross build needs neither.
// The loader names any other that is reached.
#include <SDL3/SDL.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char last_error[512];

bool SDL_SetError(const char *fmt, ...) {
    va_list arguments;
    va_start(arguments, fmt);
    vsnprintf(last_error, sizeof last_error, fmt, arguments);
    va_end(arguments);
    return false;
}

const char *SDL_GetError(void) {
    return last_error;
}

#undef SDL_vsnprintf // For an analyser, SDL makes it the C library's.
int SDL_vsnprintf(char *text, size_t maxlen, const char *fmt, va_list ap) {
    return vsnprintf(text, maxlen, fmt, ap);
}

int SDL_iscntrl(int x) {
    return x < ' ';
}

// The block's own address is kept in front of it.
void *SDL_aligned_alloc(size_t alignment, size_t size) {
    char *block = malloc(size + alignment);
    if (!block) {
        return NULL;
    }
    void **aligned = (void **)(block + alignment - (uintptr_t)block % alignment);
    aligned[-1] = block;
    return aligned;
}

void SDL_aligned_free(void *mem) {
    free(mem ? ((void **)mem)[-1] : NULL);
}

void SDL_qsort(void *base, size_t nmemb, size_t size, SDL_CompareCallback compare) {
    qsort(base, nmemb, size, compare);
}

// Any hash will do, as it only puts lights in an order.
Uint32 SDL_murmur3_32(const void *data, size_t len, Uint32 seed) {
    for (size_t i = 0; i < len; i++) {
        seed = 31 * seed + ((const Uint8 *)data)[i];
    }
    return seed;
}

int SDL_GetNumLogicalCPUCores(void) {
    return 1;
}

Uint64 SDL_GetTicksNS(void) {
    return 0;
}

// The order of triangles only changes the speed.
void meshopt_spatialClusterPoints(unsigned int *destination, const float *vertex_positions, size_t vertex_count,
                                  size_t vertex_positions_stride, size_t cluster_size) {
    (void)vertex_positions, (void)vertex_positions_stride, (void)cluster_size;
    for (unsigned int i = 0; i < vertex_count; i++) {
        destination[i] = i;
    }
}

void meshopt_generatePositionRemap(unsigned int *destination, const float *vertex_positions, size_t vertex_count,
                                   size_t vertex_positions_stride) {
    const size_t stride = vertex_positions_stride / sizeof(float);
    for (unsigned int i = 0; i < vertex_count; i++) {
        const float *own = vertex_positions + i * stride;
        destination[i] = 0;
        for (const float *first = vertex_positions; first[0] != own[0] || first[1] != own[1] || first[2] != own[2];
             first += stride) {
            destination[i]++;
        }
    }
}

// Sandtable gives it no indices.
size_t meshopt_generateVertexRemap(unsigned int *destination, const unsigned int *indices, size_t index_count,
                                   const void *vertices, size_t vertex_count, size_t vertex_size) {
    (void)indices, (void)index_count;
    const char *bytes = vertices;
    unsigned int distinct = 0;
    for (size_t i = 0; i < vertex_count; i++) {
        size_t first = 0;
        while (memcmp(bytes + first * vertex_size, bytes + i * vertex_size, vertex_size) != 0) {
            first++;
        }
        destination[i] = first == i ? distinct++ : destination[first];
    }
    return distinct;
}

void meshopt_remapVertexBuffer(void *destination, const void *vertices, size_t vertex_count, size_t vertex_size,
                               const unsigned int *remap) {
    for (size_t i = 0; i < vertex_count; i++) {
        memcpy((char *)destination + remap[i] * vertex_size, (const char *)vertices + i * vertex_size, vertex_size);
    }
}
