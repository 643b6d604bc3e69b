// A host that makes every kind of public call, with seeded arguments that are valid or, at will, spoiled.
// It shares nothing with other hosts and never asserts, so any thread may run one.
#pragma once

#include "support/random.h"
#include "support/test.h"

enum { KEPT_HANDLES = 4, MOST_SIDE = 40, MOST_CELLS = MOST_SIDE * MOST_SIDE, PLAYERS = 3 };
enum { PICTURE_WIDTH = 48, PICTURE_HEIGHT = 32 };

#define REACH 12.0f // From the origin to the battlefield's edge.

// Converts to any of the API's handles.
typedef union Handle {
    struct {
        uint32_t index, generation;
    };
    sand_Texture texture;
    sand_Material material;
    sand_Mesh mesh;
    sand_Effect effect;
    sand_EnvironmentMap map;
    sand_Scenery scenery;
    sand_View view;
} Handle;

typedef struct Handles {
    Handle live[KEPT_HANDLES], destroyed;
    uint32_t count;
} Handles;

// Zeroed, but for its renderer.
typedef struct Host {
    sand_Renderer *renderer;
    Handles textures, materials, meshes, effects, maps, scenery, views;
    uint32_t columns, rows; // Of the battlefield.
    double time;
    uint32_t post_effects;
    bool temporal; // Of the last quality that it tried to set.
    uint8_t picture[4 * PICTURE_WIDTH * PICTURE_HEIGHT];

    // Of the call that is being made.
    Random random;
    uint32_t malice;
    uint32_t null_argument;
} Host;

static inline sand_Pixels host_picture(Host *host) {
    return sand_default_pixels(host->picture, PICTURE_WIDTH, PICTURE_HEIGHT);
}

typedef struct Call {
    const char *name;
    sand_Status (*make)(Host *host, sand_Renderer *renderer);
    bool draws; // Into the host's picture, or at least on a view.
    bool slow;
} Call;

#define CALL(function)                                                                                             \
    { #function, function, false, false }
#define DRAWING_CALL(function)                                                                                     \
    { #function, function, true, false }
#define SLOW_CALL(function)                                                                                        \
    { #function, function, false, true }

// Each ends with a zeroed call.
extern const Call ASSET_CALLS[], WORLD_CALLS[], GROUND_CALLS[], FRAME_CALLS[], QUERY_CALLS[], ENDING_CALLS[];

// Without malice, all calls succeed in the order of their numbers.
uint32_t call_count(void);
const Call *call_numbered(uint32_t number);

// Seldom a slow one.
const Call *any_call(Random *random);

// One argument in `malice` is spoiled, or none with 0. The same seed gives the same arguments.
sand_Status make_call(Host *host, const Call *call, uint32_t seed, uint32_t malice);

// The rest is for the calls themselves.

bool strikes(Host *host);
bool coin(Host *host);
Vec3 any_place(Host *host);
sand_Object any_object(Host *host);

// Overwrites some of the 32-bit words from one member to the end of another. No pointer or bool may lie there.
#define SPOIL_SPAN(host, first, last) spoil_words(host, &(first), (char *)&(last) + sizeof(last))
#define SPOIL(host, member) SPOIL_SPAN(host, member, member)
void spoil_words(Host *host, void *begin, const void *end);

// The count of an array, or else one that is past every limit.
uint32_t any_count(Host *host, uint32_t count);

// Pointers of one call are numbered from 1, and one of them may be null instead.
#define POINTER(host, number, pointer) ((host)->null_argument == (number) ? NULL : (pointer))

// A live handle if there is one, or else a null, destroyed or forged one.
Handle any_handle(Host *host, const Handles *handles);

// Both pass on the status of the call that made or destroyed the handle.
sand_Status keep_handle(Handles *handles, sand_Status status, const Handle *handle);
sand_Status drop_handle(Handles *handles, sand_Status status, Handle handle);
