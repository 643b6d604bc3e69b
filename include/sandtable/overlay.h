/* What is drawn over the finished picture: bars, selection, group numbers and strategic icons. It is part of
 * sand_Frame, so it responds at once, even in a pause. Only what the viewer is shown gets any of it.
 *
 * Places are in the target's pixels, from its top left corner. Sizes are in points, of `scale` pixels each. */
#ifndef SANDTABLE_OVERLAY_H
#define SANDTABLE_OVERLAY_H

#include "assets.h"
#include "guides.h"
#include "labels.h"

/* Which objects show their bars. Hovering counts as selecting. Ghosts have none, and an icon has them only while
 * it is selected. */
typedef enum sand_BarMode {
    SAND_BARS_ALWAYS,
    SAND_BARS_DAMAGED_OR_SELECTED, /* Damaged is a health below 1. */
    SAND_BARS_SELECTED,
    SAND_BARS_NEVER
} sand_BarMode;

/* Values of sand_Object.icon. One that names no shape and no cell of the sheet goes by kind. */
typedef enum sand_Icon {
    SAND_ICON_BY_KIND, /* A circle for a unit, and a square for a building. */
    SAND_ICON_CIRCLE,
    SAND_ICON_SQUARE,
    SAND_ICON_DIAMOND,
    SAND_ICON_TRIANGLE,
    SAND_ICON_HEXAGON,
    SAND_ICON_CROSS,
    SAND_ICON_STAR,
    SAND_ICON_CHEVRON,
    /* For a part of another object, such as a turret. It fades out with the rest, and is then picked by its middle,
     * but has no icon or minimap dot of its own. */
    SAND_ICON_NONE,
    SAND_ICON_SHEET = 32 /* Plus n is cell n of the host's sheet, counted along its rows. */
} sand_Icon;

/* Strategic zoom: from afar, players' units and buildings turn into icons in their team colours. */
typedef struct sand_Icons {
    bool enabled; /* The minimap has icons all the same. Default: true. */
    /* In points to a metre at the object: where its icon begins to show, and where its mesh is gone. The first is
     * not below the second, which is above 0. Default: 4.5 and 3.5. */
    float fade_start, fade_end;
    /* A picture of fewer points from top to bottom fades as if it had this many, so that a thumbnail shows what a
     * screen would. Default: 720. */
    float least_height;
    float size; /* Of a unit's icon, 4 to 128; a building's is a third larger. Default: 12. */
    /* The host's own icons, in equal cells. The team colour multiplies them, so draw them white with a black
     * outline, inside a clear margin. Default: null. */
    sand_Texture sheet;
    uint32_t sheet_columns, sheet_rows; /* 1 to 256. Default: 1, 1. */
} sand_Icons;

typedef struct sand_Overlay {
    float scale;       /* Pixels to a point, 0.25 to 8, as from SDL_GetWindowDisplayScale(). Default: 1. */
    sand_BarMode bars; /* Default: SAND_BARS_ALWAYS. */
    /* Ids in any order, up to SAND_MAX_OBJECTS. Those that the viewer is not shown are ignored, and so is scenery
     * whose id is 0. Default: none. */
    const uint64_t *selected;
    uint32_t selected_count;
    bool hovering; /* The cursor is over the object whose id is `hovered`. Default: false. */
    uint64_t hovered;
    bool dragging; /* Shows a box selection between two opposite corners. Default: false. */
    sand_Vec2 drag_from, drag_to;
    sand_Icons icons;
    const sand_Placement *placements; /* Under the guides. Default: none. */
    const sand_Guide *guides;         /* In order, under all else. Default: none. */
    uint32_t placement_count, guide_count;
    const sand_Panel *panels; /* Default: none. */
    const sand_Label *labels; /* Default: none. */
    uint32_t panel_count, label_count;
} sand_Overlay;

SAND_API sand_Overlay sand_default_overlay(void);

#endif
