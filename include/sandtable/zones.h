/* Zones, such as contamination or territory: layers of values over the cells of the battlefield's sight grid. They
 * colour the terrain, SAND_KIND_GROUND meshes and the minimap, with higher layers on top.
 *
 * A cell's value runs from 0, outside the zone, to 255, inside. The edge lies at half, so values between move it
 * smoothly. A new battlefield starts with every value at 0, and keeps the looks. */
#ifndef SANDTABLE_ZONES_H
#define SANDTABLE_ZONES_H

#include "base.h"

#define SAND_ZONE_LAYERS 8

typedef struct sand_ZoneLook {
    sand_Vec3 color; /* 0 to 1. Default: a sickly green. */
    float opacity;   /* How far it covers the ground inside, 0 to 1. Default: 1. */
    float glow;      /* Its bright parts give off the colour times this, 0 to 1000. Default: 1.2. */
    float softness;  /* Of the edge: 0 is sharp, and 1 about a cell wide. Default: 0.4. */
    /* From 0, an even colour with a bright rim, to 1, a ragged dark crust with bright cracks. Default: 1. */
    float unrest;
    float speed; /* At which those churn, in metres a second of sand_Frame.time, 0 to 1000. Default: 0.6. */
    float ease;  /* The seconds in which a cell can go from 0 to 255 in the picture, 0 to 1000. Default: 0.6. */
} sand_ZoneLook;

SAND_API sand_ZoneLook sand_default_zone_look(void);

/* All players know of it at once. */
SAND_API sand_Status sand_set_zone_look(sand_Renderer *renderer, uint32_t layer, const sand_ZoneLook *look);

/* New values for a rectangle of cells, which must lie within the grid. Every default is zero or null. */
typedef struct sand_ZoneEdit {
    uint32_t layer;
    uint32_t first_column, first_row;
    uint32_t columns, rows;
    const uint8_t *values; /* columns * rows of them, in rows from the least z. */
} sand_ZoneEdit;

SAND_API sand_ZoneEdit sand_default_zone_edit(void);

/* A disc that is added to a zone, or taken out of it. What lies outside the grid is left out. */
typedef struct sand_ZoneCircle {
    uint32_t layer;   /* Default: 0. */
    sand_Vec2 center; /* x and z. Default: the origin. */
    float radius;     /* 0 or more. Default: 8. */
    bool erases;      /* Default: false. */
} sand_ZoneCircle;

SAND_API sand_ZoneCircle sand_default_zone_circle(void);

/* Both take time in proportion to their area. What changes before the first sight grid is known to all. After it, a
 * player learns of each cell with the first snapshot in which it sees that cell. */
SAND_API sand_Status sand_edit_zone(sand_Renderer *renderer, const sand_ZoneEdit *edit);
SAND_API sand_Status sand_stamp_zone(sand_Renderer *renderer, const sand_ZoneCircle *circle);

#endif
