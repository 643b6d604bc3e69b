// Decals and zones: what is painted onto the ground before it is lit. For C and GLSL, like records.h.
#ifndef SANDTABLE_SHADING_DECAL_RECORDS_H
#define SANDTABLE_SHADING_DECAL_RECORDS_H

#include <sandtable/lanes/scalars.h>

// Decals are binned into square cells of the ground, and all of that follows the light bits in their table. First
// comes where each bin's entries start, and where the last one's end. An entry is its decal's pattern, and above it
// where that decal starts.
STRUCT(Decal) {
    float4 center_axis; // x and z of both. The axis is its own x.
    // x, y: the bits of its half sizes. z: from pack_color(). w: a DECAL_ pattern, and above it a seed, or for a
    // picture where that starts, plus 1.
    word4 size_look;
};

// As sand_MarkKind.
#define DECAL_PICTURE 0
#define DECAL_TRACKS 1
#define DECAL_SCORCH 2
#define DECAL_RUBBLE 3
#define DECAL_PATTERN_BITS 2

// The sheet of pictures is one run of texels, wrapped into rows. A picture starts with four for each mip: where
// that starts, its width and its height. Colours are as from pack_color().
#define PICTURE_SHEET_WIDTH 2048
#define PICTURE_MIPS 15

// A texel of the zones' sheet has a byte for each of four layers. Further layers' grids lie to the right.
#define ZONE_LAYERS 8
#define ZONES_TO_A_TEXEL 4

STRUCT(ZoneLook) {
    float4 color_opacity;
    float4 glow_softness_unrest_drift; // The drift is in cells of noise.
};

STRUCT(DecalConstants) {
    float4 to_bins; // x and z times x, plus z and w, count bins.
    word4 bins;     // x, y: columns, or 0 for no decals, and rows. z, w: the first word of the starts and entries.
    float4 to_sun;
    float4 to_zone_cells; // As FogConstants.to_cells.
    word4 zone_grid;      // x, y: columns and rows. z: layers, or 0 for no zones.
    word4 sheet_rows;     // x, y: where the zones and the pictures begin, if they are stacked under the fog.
    ZoneLook zones[ZONE_LAYERS];
};

#endif
