// Descriptions of public structs, by which a recording both writes and reads them. A file names each field that it
// has, so fields may be added or moved freely: one that an older file lacks keeps its default. Never rename one,
// and add enumerators only at the end.
#pragma once

#include <sandtable/sandtable.h>

// Any of the public handle types.
typedef struct Handle {
    uint32_t index, generation;
} Handle;

typedef enum FieldKind {
    // Handles come first, so that they can index arrays.
    FIELD_TEXTURE,
    FIELD_MATERIAL,
    FIELD_MESH,
    FIELD_ENVIRONMENT_MAP,
    ASSET_KINDS,
    FIELD_EFFECT = ASSET_KINDS,
    FIELD_SCENERY,
    HANDLE_KINDS,

    // Each of these may be an array too.
    FIELD_FLAG = HANDLE_KINDS,
    FIELD_BYTE,
    FIELD_WORD, // Anything that is made of 32-bit numbers, or of 64-bit ones.
    FIELD_STRUCT,

    // Pointers, which may be null.
    FIELD_TABLE, // To rows that have a schema.
    FIELD_BYTES,
    FIELD_FLAGS,
    FIELD_TEXT,

    FIELD_OMITTED
} FieldKind;

typedef struct Schema Schema;

typedef struct Field {
    const char *name;
    FieldKind kind;
    size_t offset, size;
    const Schema *schema;
    // A pointer is to as many items as the product of the uint32_t members at these offsets, each plus 1; 0 is
    // none.
    size_t factors[2];
    uint32_t limit;
    bool unique; // The table is nothing like the one before it, so that one is not kept.
} Field;

struct Schema {
    const char *name;
    size_t size;
    const Field *fields;            // The last has no name.
    void (*set_default)(void *row); // Null for zeros.
    size_t key_offset, key_size;    // Of the bytes by which a row is found in the table before, if rows move.
};

// The macros below describe the type that THIS is defined as.
#define MEMBER(member) (((THIS *)0)->member)
#define PLACE(member) .name = #member, .offset = offsetof(THIS, member), .size = sizeof MEMBER(member)

// clang-format off
#define FIELD(member) {PLACE(member), .kind = _Generic(MEMBER(member),                                             \
    sand_Texture: FIELD_TEXTURE, sand_Material: FIELD_MATERIAL, sand_Mesh: FIELD_MESH,                             \
    sand_EnvironmentMap: FIELD_ENVIRONMENT_MAP, sand_Effect: FIELD_EFFECT, sand_Scenery: FIELD_SCENERY,            \
    bool: FIELD_FLAG, uint8_t: FIELD_BYTE, uint8_t *: FIELD_BYTE,                                                  \
    float: FIELD_WORD, float *: FIELD_WORD, double: FIELD_WORD, int32_t: FIELD_WORD, uint32_t: FIELD_WORD,         \
    uint32_t *: FIELD_WORD, uint64_t: FIELD_WORD, sand_Vec2: FIELD_WORD, sand_Vec3: FIELD_WORD,                    \
    sand_Vec3 *: FIELD_WORD, sand_Vec4: FIELD_WORD, sand_Vec4 *: FIELD_WORD, sand_Quat: FIELD_WORD,                \
    sand_Span: FIELD_WORD, Handle: FIELD_WORD)}

#define NESTED(member, of) {PLACE(member), .kind = FIELD_STRUCT, .schema = &(of)}
#define OMITTED(member) {.name = #member, .kind = FIELD_OMITTED}

#define POINTER(member, pointer_kind, most, ...)                                                                   \
    {.name = #member, .offset = offsetof(THIS, member), .kind = (pointer_kind), .limit = (most), __VA_ARGS__}
#define COUNT(member) .factors = {offsetof(THIS, member) + 1}
#define GRID .factors = {offsetof(THIS, columns) + 1, offsetof(THIS, rows) + 1}
#define ONE(member, of) POINTER(member, FIELD_TABLE, 1, .schema = &(of))
#define TABLE(member, of, most, ...) POINTER(member, FIELD_TABLE, most, .schema = &(of), __VA_ARGS__)

#define QUOTE(text) #text
#define NAME_OF(type) QUOTE(type)
#define FIELDS(...) .name = NAME_OF(THIS), .size = sizeof(THIS), .fields = (const Field[]){__VA_ARGS__, {0}}
#define KEY(first, last)                                                                                           \
    .key_offset = offsetof(THIS, first), .key_size = offsetof(THIS, last) + sizeof MEMBER(last) - offsetof(THIS, first)

// Defines a function for Schema.set_default.
#define DEFAULT(function, ...) static void function(void *row) { *(THIS *)row = __VA_ARGS__; }
// clang-format on

// In world_schemas.c.
extern const Schema sand_word_schema, sand_object_schema, sand_snapshot_schema, sand_cue_schema, sand_light_schema,
    sand_battlefield_schema, sand_alliances_schema, sand_mark_schema, sand_terrain_schema, sand_terrain_edit_schema,
    sand_crater_schema, sand_zone_edit_schema, sand_zone_circle_schema, sand_memories_schema;

// In look_schemas.c.
extern const Schema sand_quality_schema, sand_look_schema, sand_environment_schema, sand_wind_schema,
    sand_water_schema, sand_zone_look_schema, sand_post_volume_schema, sand_effect_schema;

// In frame_schemas.c.
extern const Schema sand_frame_schema;
