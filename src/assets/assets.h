// Textures, materials and meshes in the form that frames are drawn from.
//
// The back ends are never told of a change. They compare `revision`, and then each item's `serial`, with what they
// have prepared, so any back end can start from any state.
#pragma once

#include "assets/animation/skeleton.h"
#include "base/handles.h"
#include "base/maths.h"
#include "shading/records.h"

#include <sandtable/assets.h>

enum { MAX_MIPS = 15 };

// Stands for a missing index.
#define NONE UINT32_MAX

typedef struct Mip {
    uint32_t width, height; // Half the mip before, rounded down, and 1 at the least.
    size_t offset;          // In bytes, into Texture.pixels.
} Mip;

typedef struct Texture {
    uint64_t serial;     // The revision that made it, or 0 in a free slot.
    uint32_t references; // Its handle, and each map that uses it.
    sand_ColorSpace color_space;
    sand_Wrap wrap_u, wrap_v;
    sand_Filter magnify;
    uint32_t mip_count;
    Mip mips[MAX_MIPS];
    uint8_t *pixels; // 8-bit RGBA, with no padding. In another format, null until sand_texture_unpack().
    size_t size;
    sand_TextureFormat format; // RGBA8; or, in `packed`, RGBA16F or a BC format that SDL has.
    uint8_t *packed;
    size_t packed_size;
} Texture;

typedef struct Material {
    uint32_t references; // Its handle, and each mesh that uses it; 0 in a free slot.
    sand_AlphaMode alpha_mode;
    uint32_t textures[SAND_MAP_COUNT]; // Indices, or NONE.
} Material;

// What a null material handle stands for. It always exists, and has no maps.
enum { DEFAULT_MATERIAL = 0 };

typedef enum Coverage { COVERAGE_OPAQUE, COVERAGE_MASKED, COVERAGE_BLENDED } Coverage;

// Triangles that are rasterised alike. All opaque materials of one sidedness share a section, as only shading
// tells them apart. A masked material has its own, and so has each blended part, which is sorted by itself.
typedef struct Section {
    Coverage coverage;
    bool two_sided;
    uint32_t material;                       // NONE when opaque.
    uint32_t first_triangle, triangle_count; // In Assets.triangles. Never empty; neighbours lie close together.
    uint32_t first_group;                    // In Mesh.groups.
    uint32_t fixed_meshlets;                 // So many at its start are the same in every pose.
    sand_Box bounds;
    float longest_edge;
} Section;

// Both are multiples of every register width. A meshlet has few enough vertices to stay in a GPU's cache, too.
enum { MESHLET_TRIANGLES = 32, GROUP_MESHLETS = 16 };

// The bounding boxes of consecutive meshlets, or of consecutive groups: see meshlets.h.
typedef struct MeshletGroup {
    float centers[3][GROUP_MESHLETS];
    float half_sizes[3][GROUP_MESHLETS];
} MeshletGroup;

// A box inside one level's opaque surface. A ray that starts outside `shell`, and within `vantage`, meets a front
// face before it gets there. The vantage holds the box, and is infinite where the surface has no gap. Zeroed is
// none.
typedef struct Core {
    sand_Box box, shell, vantage;
} Core;

typedef struct Level {
    uint32_t first_section, section_count; // In Mesh.sections.
    uint32_t triangle_count;
    // Where it takes over from the level before. For a generated level, its error in the mesh's units, which
    // never falls from one level to the next; otherwise as in sand_MeshLevel. 0 for level 0.
    float threshold;
    Core core;
} Level;

typedef struct Range {
    uint32_t first, count;
} Range;

// From a box's centre to its faces, edges and corners.
enum { BOX_DIRECTIONS = 26 };

enum { IMPOSTOR_TILES = 4, MAX_TILES_ACROSS = 16 };

// A texture that impostors share: see tiles.h.
typedef struct TileSheet {
    sand_Texture texture;
    uint32_t across, tile_count; // With no tiles, it has no texture.
    bool taken[MAX_TILES_ACROSS * MAX_TILES_ACROSS];
} TileSheet;

typedef struct TilePlace {
    uint32_t sheet, tile;
} TilePlace;

// What stands in for a distant mesh: see impostor.h. Zeroed is none.
typedef struct Impostor {
    sand_Mesh cards;
    float error; // As a generated level's.
    // It is the quicker to draw in place of levels up to the last, where a pixel is this many of the mesh's units.
    float cheap_from;
    uint32_t last_level;
    bool needs_owner; // It does not keep the colour that the team's replaces.
    uint32_t tile_count;
    TilePlace tiles[IMPOSTOR_TILES];
} Impostor;

typedef struct Mesh {
    uint64_t serial; // The revision that made or rewrote it, or 0 in a free slot.
    sand_Box bounds;
    float radius;              // Of a sphere round the box's centre that holds every vertex.
    Vec3 tips[BOX_DIRECTIONS]; // The outermost vertex in each direction. Together they sketch its outline.
    sand_LodMode lod_mode;
    uint32_t level_count;
    Level levels[SAND_MAX_LEVELS];
    ARRAY(Section) sections;
    ARRAY(MeshletGroup) groups;
    ARRAY(uint32_t) materials; // Each one that any level uses, once.
    Range vertices, triangles; // All that it owns of the two tables.
    Skeleton skeleton;
    ARRAY(struct sand_MeshLight) lights; // Plain data, whose joints and values are checked where they are used.
    ARRAY(struct sand_MeshCamera) cameras;
    Impostor impostor;
    bool is_impostor; // So each instance draws just one of its sections.
} Mesh;

// The unused stretches of a table.
typedef ARRAY(Range) Gaps;

typedef struct Assets {
    Memory *memory;
    const sand_Jobs *jobs;
    uint64_t revision; // Rises whenever anything is made or freed.
    uint64_t meshes_destroyed;
    uint64_t replacements; // How often a handle has come to name other content.

    Handles texture_handles, material_handles, mesh_handles;
    ARRAY(Texture) textures;
    ARRAY(Material) materials;
    ARRAY(MaterialRecord) material_records;
    ARRAY(Mesh) meshes;
    ARRAY(TileSheet) tile_sheets;
    Handles environment_handles;
    ARRAY(struct EnvironmentMap) environment_maps;

    // One table for all meshes, so that a pixel needs only a triangle's index to find everything else.
    ARRAY(Vertex) vertices;
    ARRAY(Triangle) triangles;
    Gaps vertex_gaps, triangle_gaps;
} Assets;

// After a failure, the assets can still be freed.
sand_Status sand_assets_init(Assets *assets, Memory *memory, const sand_Jobs *jobs);
void sand_assets_free(Assets *assets);

// The public functions of the same names, less the check for null arguments.
sand_Status sand_assets_create_texture(Assets *assets, const sand_TextureDesc *desc, sand_Texture *texture);
sand_Status sand_assets_destroy_texture(Assets *assets, sand_Texture texture);
sand_Status sand_assets_create_material(Assets *assets, const sand_MaterialDesc *desc, sand_Material *material);
sand_Status sand_assets_destroy_material(Assets *assets, sand_Material material);
sand_Status sand_assets_create_mesh(Assets *assets, const sand_MeshDesc *desc, sand_Mesh *mesh);
sand_Status sand_assets_destroy_mesh(Assets *assets, sand_Mesh mesh);
void sand_mesh_free_data(Mesh *mesh, Memory *memory);
sand_Status sand_assets_mesh_info(const Assets *assets, sand_Mesh mesh, sand_MeshInfo *info);

// A mesh whose owner writes its ranges of the tables, again and again, with one opaque material. It cannot be drawn
// until it has been rewritten. That takes the triangles from the first on, and allocates nothing.
sand_Status sand_assets_reserve_mesh(Assets *assets, uint32_t vertex_count, uint32_t triangle_count,
                                     uint32_t material, sand_Mesh *mesh);
sand_Status sand_assets_rewrite_mesh(Assets *assets, uint32_t mesh, uint32_t triangle_count);

static inline Vec3 sand_vertex_position(const Vertex *vertex) {
    Vec3 position;
    memcpy(&position, &vertex->position_normal, sizeof position);
    return position;
}

static inline uint32_t sand_triangle_vertex(const Assets *assets, uint32_t triangle, uint32_t corner) {
    const word4 words = assets->triangles.items[triangle].corners_material;
    const int32_t corners[3] = {words.x, words.y, words.z};
    return (uint32_t)corners[corner];
}

static inline Vec3 sand_triangle_corner(const Assets *assets, uint32_t triangle, uint32_t corner) {
    return sand_vertex_position(&assets->vertices.items[sand_triangle_vertex(assets, triangle, corner)]);
}
