// The structs that the host writes and the shading code reads, declared once for C and GLSL. Every member is
// 16 bytes wide, so that C, std140 and std430 agree on the layout.
//
// "World" space here has the camera's eye as its origin, which keeps floats precise far from the map's own.
#ifndef SANDTABLE_SHADING_RECORDS_H
#define SANDTABLE_SHADING_RECORDS_H

#include "shading/decal_records.h"

#include <sandtable/lanes/scalars.h>

// Floats are stored by their bits. A direction is three 10-bit signed integers, x lowest, scaled by 511.
STRUCT(Vertex) {
    word4 position_normal;
    word4 uv_tangent_color; // The tangent's top bit is set where its handedness is -1. See pack_color().
    word4 second_uv;        // z: the bytes of four bones. w: their weights, which fall and add up to WHOLE_WEIGHT.
};

// A vertex that no bone ever moves has no weights at all.
#define WHOLE_WEIGHT 255

// From where vertices are stored to where a pose has them. A palette is its morphs, last first, each with its
// weight in row_x.x, and then its bones. A morph's offsets are Vertex records too: the position's, then the
// normal's.
STRUCT(Bone) {
    float4 row_x, row_y, row_z;
};

// In a palette's z: its morphs follow a record for dent() in shading/dents.h.
#define PALETTE_DENTED (1 << 30)

// The first of a frame's bones, if it has any.
#define STILL_BONE ((Bone){{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}})

STRUCT(Triangle) {
    word4 corners_material; // Indices into the tables of all vertices and of all materials.
};

// As sand_MapKind.
#define MAP_BASE_COLOR 0
#define MAP_METALLIC_ROUGHNESS 1
#define MAP_NORMAL 2
#define MAP_OCCLUSION 3
#define MAP_EMISSIVE 4
#define MAP_TEAM 5
#define MAP_LIGHT 6
#define MAP_COUNT 7

// A map's u is dot(u_row.xyz, (u, v, 1)), and its v likewise.
STRUCT(MapTransform) {
    float4 u_row; // w is the UV set, 0 or 1.
    float4 v_row; // w is the texture's height over its width.
};

#define MATERIAL_UNLIT 1
#define MATERIAL_TWO_SIDED 2
#define MATERIAL_BLENDED 4 // Alpha counts; set for additive materials too.
#define MATERIAL_ADDITIVE 8
#define MATERIAL_TERRAIN 16 // It stands for the layers of TerrainConstants.
#define MATERIAL_CARD 32    // Its normal map pictures a solid, which the flat triangles do not hide from the sky.
#define MATERIAL_MASK_MAP 0x8000
#define MATERIAL_GREY_MAP 0x10000 // Shifted left by a MAP_ number: that map has red alone.

// No normal points into its surface, so one lower than this comes from a map that has only red and green.
#define LEAST_NORMAL_HEIGHT 0.02f

#define CUTOUT_MIPS 8

// How a masked material's cutoff changes through the mips of its base colour map, to keep what it covers.
STRUCT(Cutout) {
    float4 size_last; // x, y: the map's size. z: the last mip that can keep it, which stands for the rest.
    float4 rises[CUTOUT_MIPS / 4]; // From each mip to the next.
};

STRUCT(MaterialRecord) {
    float4 base_color;
    float4 emissive_cutoff;
    float4 factors; // Metallic, roughness, normal scale, occlusion strength.
    // x: MATERIAL_ flags. y: bit (1 << MAP_) for each map that it has. z: the team share's bits. w: its channel.
    word4 bits;
    float4 lightmap; // x: its intensity.
    MapTransform maps[MAP_COUNT];
    Cutout cutout;
};

#define INSTANCE_RECEIVES_SHADOW 1
#define INSTANCE_MIRRORED 2
#define INSTANCE_GHOST 4
#define INSTANCE_BUILDING 8
#define INSTANCE_GROUND 16

// From Instance.look.y, of 255.
#define INSTANCE_STEALTH(bits) (((bits) >> 16) & 255)

#define FULL_BURN 127

// Sizes run from 2^-32 to 2^32, in four steps to a doubling.
#define INSTANCE_SIZE_BIAS (4 * (127 - 32))

STRUCT(Instance) {
    float4 row_x, row_y, row_z; // From the mesh's space to the world.
    // x: the tint, from pack_color(), with the glow as its alpha. y: bytes of INSTANCE_ flags, damage, stealth and
    // the mesh's size. z: the team colour, then 7 bits of burn, then whether it has an owner. w: the bits of the
    // height in the mesh up to which it has burnt, or else is built; the lowest byte is a seed.
    word4 look;
    // All 0 unless it is posed. x: its first bone. y: its morphs. z: Skeleton.morph_stride. w: the pose's number.
    word4 palette;
};

STRUCT(LightRecord) {
    float4 position_falloff; // w is 1 / range^2.
    float4 color_cone_scale; // The cone is saturate(cosine * scale + offset)^2; all round it is scale 0, offset 1.
    float4 axis_cone_offset; // The axis points back at the light.
};

// Point and spot lights are binned into square cells of the picture. Each column and each row of cells has a bit
// for every light, and a cell's lights are those of both.
#define LIGHT_CELL_SIZE 32

// The ray through a point (x, y) of a target, in pixels from its top left corner, starts at
// origin + x * origin_dx + y * origin_dy, and its direction is found likewise.
STRUCT(Rays) {
    float4 origin, origin_dx, origin_dy;
    float4 direction, direction_dx, direction_dy;
};

// Corners snap to this many steps a pixel, as on GPUs.
#define SUBPIXEL_BITS 8
#define SUBPIXELS (1 << SUBPIXEL_BITS)

// Where one of 1, 2 or 4 samples lies from its pixel's centre, in the patterns that GPUs use. The digits are
// sixteenths of a pixel from its corner.
#define MAX_SAMPLES 4
#define SAMPLE_OFFSET(digits, samples, i) (0.0625f * to_float((((digits) >> 4 * ((samples)-1 + (i))) & 15) - 8))
#define SAMPLE_X(samples, i) SAMPLE_OFFSET(0xa2e64c8, samples, i)
#define SAMPLE_Y(samples, i) SAMPLE_OFFSET(0xea624c8, samples, i)
#define SAMPLE_REACH 0.375f

#define MAX_CASCADES 4
#define SHADOW_DEPTH_STEPS 65535.0f

STRUCT(Cascade) {
    float4 row_x, row_y; // From the world to texels of this cascade's strip, y downwards.
    float4 row_depth;    // From the world to depth steps, rising towards the light.
    float4 slope_texel;  // x, y: see receiver_slope(). z: a texel's size in metres.
    float4 fade;         // The cascade takes saturate(view depth * x + y) of what those before it have left.
};

// See shading/sun_mask.h.
#define SUN_MASK_NONE 0
#define SUN_MASK_PLANAR 1
#define SUN_MASK_STENCIL 2

STRUCT(SunMaskConstants) {
    // x: a SUN_MASK_. y, z: how many cascades are fitted, and their size; nothing is drawn into them. w: 1 if soft.
    word4 kind_grids_size_soft;
    float4 direction_floor; // The way the light travels, and the height below which nothing receives a shadow.
    float4 pixel_fade;      // A pixel's side is view depth * x + y. Shadows count by saturate(view depth * z + w).
};

// The ground under one caster of a planar shadow.
STRUCT(CasterPlane) {
    float4 height_row; // From the world to the height above it.
    // x: what lies lower receives the shadow, and only what lies higher casts it. y: how much higher the real
    // ground may lie, and still receive it.
    float4 clearance_slack;
};

STRUCT(FogConstants) {
    float4 to_cells;           // x and z times x and y, plus z and w, count cells from the centre of the first.
    float4 last_cell_eased_on; // x, y: the last column and row. z: how far easing has come. w: 0 for no fog.
    float4 look;               // x, y: explored brightness and saturation. Fog thins by height * z + w.
};

#define TERRAIN_LAYERS 4

STRUCT(TerrainLayer) {
    word4 material;       // x: one that has base colour, metallic-roughness and normal maps at the most.
    float4 density_cliff; // x: tiles to a metre. y: 1 if it is the cliff layer.
};

STRUCT(TerrainConstants) {
    TerrainLayer layers[TERRAIN_LAYERS];
    // The cliff layer takes saturate(normal.y * x + y). z: cells of the patches' noise to a metre. w: the
    // variation.
    float4 cliff_patches;
};

#define NOISE_PERIOD 256

STRUCT(WaterConstants) {
    float4 level_clarity_shore_on; // y, z: the inverses of the clarity and the shore's depth. w: 0 for no water.
    float4 shallow_foam, deep_slope;
    float4
        waves; // A point's x and z times z, plus x and y, count cells of their noise. w: how far that has drifted.
};

#define DIFFUSE_LOBES 8

// A sun, a window or a lamp, which lights a surface by the cosine, rounded off where it sets.
STRUCT(DiffuseLobe) {
    float4 axis_spread; // The mean of its directions, and how far they reach to either side of that.
    float4 color_bend;  // w is 1 / (4 spread), or 0 from the first unused lobe on.
};

// The radiance of white matte paint, by its normal n: spherical harmonics up to order 2, as the factors of n.x,
// n.x^2 and n.x n.y and likewise for the other axes in turn, and lobes for what is too sharp for those.
STRUCT(DiffuseLight) {
    float4 linear[3], square[3], product[3];
    DiffuseLobe lobes[DIFFUSE_LOBES];
};

STRUCT(EnvironmentConstants) {
    // x, y: the cosine and sine of the map's rotation. z: its intensity, or 0 for no map. w: that times its unit.
    float4 turn_gain_unit;
    float4 panorama_size;
    DiffuseLight diffuse;
    // x: the skybox's share of the background. y: the gradient's share. z: the height of the host's y = 0.
    float4 skybox;
    float4 fog_color_density, fog_start_height_falloff; // As in sand_DistanceFog.
};

// From the world to what shading/facets.h stores.
STRUCT(FacetConstants) {
    float4 depth_row, right, down;
};

// From the world to pixels of the finished picture, once x and y are divided by w.
STRUCT(Projection) {
    float4 row_x, row_y, row_w;
};

// How many kinds of object the temporal upscaler tells apart.
#define OBJECT_KEYS 31

// In look.y of an earlier instance: it has not moved, and its key is 0.
#define EARLIER_STANDING (-1)

// The largest value of an RGBA16F target.
#define MAX_RADIANCE 65504.0f

STRUCT(FrameConstants) {
    Rays rays;
    float4 forward;   // The camera's.
    float4 filtering; // x: the most reads of a map. y: the share of a pixel's side that they cover.
    float4 sky, horizon, ground;
    EnvironmentConstants environment;
    float4 background; // Premultiplied.
    float4 tone;       // x: exposure. y: a sand_ToneMapper.
    float4 style;      // x: specular softness. y: diffuse bands, or 0. z: the silhouettes' opacity.
    float4 flames;     // x: how far they have drifted through their noise.
    word4 debug;       // x: a sand_DebugView.
    FogConstants fog;
    FacetConstants facet;
    Projection projection, earlier_projection; // Set only with FramePacket.earlier.
    float4 eye_travel;                         // Likewise.
    TerrainConstants terrain;
    WaterConstants water;
    DecalConstants decals;
    // x: directional lights, which come first in the table. y: words of light bits for a column or row of cells.
    // z: columns of cells; the rows' words follow the columns'. w: words of light bits in all.
    word4 lights;
    word4 shadows; // x: cascades, which shade light 0. y: their size. z: the filter's width.
    SunMaskConstants sun_mask;
    Cascade cascades[MAX_CASCADES];
};

#endif
