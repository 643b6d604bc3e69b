/* The minimap: the battlefield from above, as the frame's viewer knows it, with the least x on the left and the
 * least z at the top. It keeps the battlefield's proportions, centred in its area between black margins. */
#ifndef SANDTABLE_MINIMAP_H
#define SANDTABLE_MINIMAP_H

#include "base.h"

struct sand_Frame;
struct sand_GpuTarget;
struct sand_Pixels;

#define SAND_PING_SECONDS 4.0
#define SAND_MAX_PINGS 65536

/* A radar contact or an alert. It shows on the minimap alone, through any fog, and fades over SAND_PING_SECONDS. */
typedef struct sand_Ping {
    sand_Vec3 position; /* Default: the origin. */
    double time;        /* When it begins, on the clock of sand_Frame.time. Default: 0. */
    uint32_t players;   /* Who gets it. A spectator gets all. Default: nobody. */
    sand_Vec3 color;    /* 0 to 1. Default: red. */
} sand_Ping;

SAND_API sand_Ping sand_default_ping(void);

/* A rectangle of a target's pixels, from its top left corner. */
typedef struct sand_Area {
    uint32_t x, y, width, height; /* Each up to SAND_MAX_TARGET_SIZE. */
} sand_Area;

typedef struct sand_Minimap {
    sand_Area area;         /* Where in the frame it is drawn. Default: empty, for no minimap. */
    const sand_Ping *pings; /* Those that are over, or yet to come, are ignored. Default: none. */
    uint32_t ping_count;
    bool camera_outline; /* Outlines the ground that the frame's camera sees. Default: true. */
    float ground_height; /* Of the level ground that the outline is found on. Default: 0. */
    /* For a minimap that is drawn alone: the width of the camera's picture over its height. Default: 0, which is
     * that of the view's last frame, or 16:9 before the first. */
    float camera_aspect;
} sand_Minimap;

SAND_API sand_Minimap sand_default_minimap(void);

/* The usual place in a picture of this size: the bottom left corner, in the battlefield's proportions. */
SAND_API sand_Area sand_minimap_corner(const sand_Renderer *renderer, uint32_t width, uint32_t height);

/* Like sand_render_pixels() and sand_render_gpu(), but they fill the target with the frame's minimap alone, for the
 * host's own interface. They ignore `minimap.area`, and leave what can be picked in the view as it was. */
SAND_API sand_Status sand_render_minimap_pixels(sand_Renderer *renderer, const struct sand_Frame *frame,
                                                const struct sand_Pixels *target);
SAND_API sand_Status sand_render_minimap_gpu(sand_Renderer *renderer, const struct sand_Frame *frame,
                                             const struct sand_GpuTarget *target);

/* Returns whether a pixel is on the map in `area`. Either way, `ground` gets the x and z of the battlefield's
 * nearest point, so that a drag may leave the map; it may be null. A pixel's centre is at plus 0.5. */
SAND_API bool sand_minimap_to_world(const sand_Renderer *renderer, sand_Area area, sand_Vec2 pixel,
                                    sand_Vec2 *ground);

/* Where a position is drawn on the map in `area`. */
SAND_API sand_Vec2 sand_world_to_minimap(const sand_Renderer *renderer, sand_Area area, sand_Vec3 position);

#endif
