/* Textures, materials and meshes, made from memory. None changes once it is made.
 *
 * Destroying a texture or material makes its handle stale at once, but its data lives on for as long as a material
 * or mesh uses it. */
#ifndef SANDTABLE_ASSETS_H
#define SANDTABLE_ASSETS_H

#include "skeleton.h"

#define SAND_MAX_TEXTURE_SIZE 16384
#define SAND_MAX_LEVELS 12
#define SAND_MAX_VERTICES (1u << 25)  /* Of all meshes together. */
#define SAND_MAX_TRIANGLES (1u << 26) /* Of all levels of all meshes together. */

typedef struct sand_Texture {
    uint32_t index, generation;
} sand_Texture;

typedef struct sand_Material {
    uint32_t index, generation;
} sand_Material;

typedef struct sand_Mesh {
    uint32_t index, generation;
} sand_Mesh;

typedef enum sand_ColorSpace {
    SAND_COLOR_SRGB,  /* Base colour, emissive and light maps. Alpha is linear all the same. */
    SAND_COLOR_LINEAR /* Normal, metallic-roughness and occlusion maps. */
} sand_ColorSpace;

typedef enum sand_Wrap { SAND_WRAP_REPEAT, SAND_WRAP_CLAMP, SAND_WRAP_MIRROR } sand_Wrap;

typedef enum sand_Filter { SAND_FILTER_LINEAR, SAND_FILTER_NEAREST } sand_Filter;

/* Floats are linear, and keep their range from 0 to 65504; NaN counts as 0. The BC formats are rows of 4x4 blocks,
 * with each mip rounded up to whole blocks. Signed channels are mapped from -1 to 1 onto 0 to 1. */
typedef enum sand_TextureFormat {
    SAND_TEXTURE_RGBA8,
    SAND_TEXTURE_RGBA16F,
    SAND_TEXTURE_RGBA32F,
    SAND_TEXTURE_BC1,
    SAND_TEXTURE_BC1_OPAQUE, /* Its transparent texels are black instead. */
    SAND_TEXTURE_BC2,
    SAND_TEXTURE_BC3,
    SAND_TEXTURE_BC4, /* One channel, which a material reads as grey. */
    SAND_TEXTURE_BC4_SIGNED,
    SAND_TEXTURE_BC5, /* Red and green, for normal maps. */
    SAND_TEXTURE_BC5_SIGNED,
    SAND_TEXTURE_BC6H, /* Floats, with no alpha. */
    SAND_TEXTURE_BC6H_SIGNED,
    SAND_TEXTURE_BC7,
    SAND_TEXTURE_FORMAT_COUNT
} sand_TextureFormat;

#define SAND_MAX_FLOAT_TEXELS (1u << 26) /* Of one texture's full size, in a format with floats. */

typedef struct sand_TextureDesc {
    const char *name;          /* For error messages. Default: null. */
    uint32_t width, height;    /* 1 to SAND_MAX_TEXTURE_SIZE. */
    const uint8_t *pixels;     /* The full size, then the given mips. No padding; top row (v = 0) first. */
    sand_TextureFormat format; /* Default: SAND_TEXTURE_RGBA8. */
    uint32_t given_mips; /* Each halves the sides of the one before, rounding down to 1 or more. Default: 0. */
    sand_ColorSpace color_space; /* Default: SAND_COLOR_SRGB. */
    sand_Wrap wrap_u, wrap_v;    /* Default: SAND_WRAP_REPEAT. */
    sand_Filter magnify;         /* Default: SAND_FILTER_LINEAR. Minifying is always linear. */
    /* Filter between mips. If none are given they are generated, in linear light, for which a BC format is decoded.
     * Default: true. */
    bool mips;
} sand_TextureDesc;

SAND_API sand_TextureDesc sand_default_texture(void);
SAND_API sand_Status sand_create_texture(sand_Renderer *renderer, const sand_TextureDesc *desc,
                                         sand_Texture *texture);
SAND_API sand_Status sand_destroy_texture(sand_Renderer *renderer, sand_Texture texture);

/* The maps of glTF's metallic-roughness model, and a mask for the team colour. Each multiplies its factor. */
typedef enum sand_MapKind {
    SAND_MAP_BASE_COLOR,
    SAND_MAP_METALLIC_ROUGHNESS, /* Green is roughness, blue is metallic. */
    SAND_MAP_NORMAL,             /* Tangent space, green up the image. Blue is worked out where it is missing. */
    SAND_MAP_OCCLUSION,          /* Red. It darkens ambient light only. */
    SAND_MAP_EMISSIVE,
    SAND_MAP_TEAM, /* Linear, in the channel that the material names. */
    /* A lightmap. Its colour is the radiance of white matte paint under all light that is not live, and replaces
     * diffuse ambient light. Its alpha is the share of the sun that arrives; the darker of that and a live shadow
     * counts. */
    SAND_MAP_LIGHT,
    SAND_MAP_COUNT
} sand_MapKind;

/* A material's use of a texture. Coordinates are scaled, rotated, then offset, as in KHR_texture_transform. */
typedef struct sand_Map {
    sand_Texture texture; /* Default: null, for no map. */
    uint32_t uv_set;      /* 0 or 1. Default: 0, but 1 for SAND_MAP_LIGHT. */
    sand_Vec2 scale;      /* Default: 1, 1. */
    float rotation;       /* Degrees. Default: 0. */
    sand_Vec2 offset;     /* Default: 0, 0. */
} sand_Map;

typedef enum sand_AlphaMode {
    SAND_ALPHA_OPAQUE,
    SAND_ALPHA_MASK,  /* Absent, from shadows too, where alpha is below the cutoff. */
    SAND_ALPHA_BLEND, /* Drawn back to front, over what is behind. Casts no shadow. */
    SAND_ALPHA_ADD    /* Sorted with the blended surfaces, but adds colour times alpha. Casts no shadow. */
} sand_AlphaMode;

typedef struct sand_MaterialDesc {
    const char *name;         /* For error messages. Default: null. */
    sand_Vec4 base_color;     /* 0 to 1. Default: opaque white. */
    float metallic;           /* 0 to 1. Default: 0. */
    float roughness;          /* 0 to 1; shaded as 0.04 at the least. Default: 0.8. */
    sand_Vec3 emissive;       /* Radiance, 0 or more. Default: black. */
    float normal_scale;       /* Default: 1. */
    float occlusion_strength; /* 0 to 1. Default: 1. */
    float team_share;         /* How far the base colour turns into the owner's, 0 to 1. Default: 0. */
    uint32_t team_channel;    /* Of SAND_MAP_TEAM: 0 to 3 for red to alpha. Default: 2, blue. */
    float lightmap_intensity; /* Multiplies the colour of SAND_MAP_LIGHT; 0 to 65504. Default: 1. */
    sand_Map maps[SAND_MAP_COUNT];
    sand_AlphaMode alpha_mode; /* Default: SAND_ALPHA_OPAQUE. */
    float alpha_cutoff;        /* 0 or more. Far off, it keeps the share that it covers. Default: 0.5. */
    bool two_sided;            /* When false, back faces neither show nor cast shadows. Default: false. */
    /* The metallic-roughness map is a mask map, as in Unity: red is metallic, green occlusion, blue the team's
     * share and alpha smoothness, which is 1 - roughness. Default: false. */
    bool mask_map;
    bool unlit; /* The base colour is the radiance. Default: false. */
} sand_MaterialDesc;

SAND_API sand_MaterialDesc sand_default_material(void);
SAND_API sand_Status sand_create_material(sand_Renderer *renderer, const sand_MaterialDesc *desc,
                                          sand_Material *material);
SAND_API sand_Status sand_destroy_material(sand_Renderer *renderer, sand_Material material);

/* Triangles of one material, counter-clockwise from the front. Every default is zero or null. */
typedef struct sand_MeshPart {
    uint32_t vertex_count, index_count;
    const sand_Vec3 *positions;
    const sand_Vec3 *normals;  /* Null gives flat shading. */
    const sand_Vec4 *tangents; /* As in glTF, with the handedness in w. Null generates them. */
    const sand_Vec2 *uvs[2];   /* Null reads as 0, 0. */
    const sand_Vec4 *colors;   /* They multiply the base colour, and are clamped to 0 to 1. Null is white. */
    const uint32_t *indices;   /* Three a triangle. Null takes the vertices in order. */
    sand_Material material;    /* Null is the default material. */

    /* How it moves, if the mesh has a skeleton. */
    uint32_t joint; /* All of it follows this one, unless it has influences. */
    uint32_t target_count;
    const sand_MorphTarget *targets;
    const sand_Influence *influences; /* One a vertex. */
} sand_MeshPart;

SAND_API sand_MeshPart sand_default_mesh_part(void);

/* A coarser version of a mesh, made by an artist. */
typedef struct sand_MeshLevel {
    const sand_MeshPart *parts;
    uint32_t part_count; /* 0 makes the object vanish at this level. */
    float threshold;     /* Where this level takes over from the one before: see sand_LodMode. */
} sand_MeshLevel;

typedef enum sand_LodMode {
    SAND_LOD_GENERATE, /* Simplify the mesh; levels change by screen size, under sand_Quality.lod_error. */
    SAND_LOD_NONE,
    SAND_LOD_BY_SCREEN_SIZE, /* Falling thresholds: the bounding sphere's diameter over the picture's height. */
    SAND_LOD_BY_DISTANCE     /* Rising thresholds: metres from the eye to the bounding sphere's centre. */
} sand_LodMode;

/* An impostor is a set of small pictures that stands in for a distant mesh. A mesh with a blended, unlit or
 * lightmapped material has none. */
typedef enum sand_ImpostorMode {
    SAND_IMPOSTOR_AUTO, /* Where it is quicker to draw than the mesh's levels; never under SAND_LOD_NONE. */
    SAND_IMPOSTOR_NEVER,
    SAND_IMPOSTOR_ALWAYS /* Wherever it is true enough to the mesh, whatever it costs. */
} sand_ImpostorMode;

/* In a level with more opaque triangles of one sidedness, no box is looked for: see sand_MeshDesc.occluder. */
#define SAND_MAX_OCCLUDER_TRIANGLES 131072

/* A whole model. Its opaque parts are drawn together, so more materials do not mean more draws. */
typedef struct sand_MeshDesc {
    const char *name;           /* For error messages. Default: null. */
    const sand_MeshPart *parts; /* Full detail, with at least one triangle. */
    uint32_t part_count;
    sand_LodMode lod_mode;        /* Default: SAND_LOD_GENERATE. */
    const sand_MeshLevel *levels; /* For the two SAND_LOD_BY modes: the coarser levels, finest first. */
    uint32_t level_count;         /* Below SAND_MAX_LEVELS. */
    sand_SkeletonDesc skeleton;   /* Default: none. */
    sand_ImpostorMode impostor;   /* Default: SAND_IMPOSTOR_AUTO. */
    /* A box in the mesh's space that, the host vouches, cannot be seen into from outside the mesh's bounds and
     * above the box's bottom, in any level and pose. A wrong one makes things vanish. Default: empty, so that a box
     * is found inside each level that has a closed surface, or one whose gaps can be avoided. */
    sand_Box occluder;
    const struct sand_MeshLight *lights; /* See fittings.h. Default: none. */
    const struct sand_MeshCamera *cameras;
    uint32_t light_count, camera_count;
} sand_MeshDesc;

SAND_API sand_MeshDesc sand_default_mesh(void);
SAND_API sand_Status sand_create_mesh(sand_Renderer *renderer, const sand_MeshDesc *desc, sand_Mesh *mesh);

/* Objects that still use the mesh are no longer drawn. */
SAND_API sand_Status sand_destroy_mesh(sand_Renderer *renderer, sand_Mesh mesh);

typedef struct sand_MeshInfo {
    sand_Box bounds; /* Of all levels at rest, in the mesh's own space. */
    uint32_t level_count;
    uint32_t triangles[SAND_MAX_LEVELS];
    sand_LodMode lod_mode;
    uint32_t material_count, joint_count, clip_count, light_count, camera_count;
    bool has_impostor;
    sand_Box occluders[SAND_MAX_LEVELS]; /* What each level can hide things behind, or all 0. */
} sand_MeshInfo;

SAND_API sand_Status sand_mesh_info(const sand_Renderer *renderer, sand_Mesh mesh, sand_MeshInfo *info);

#endif
