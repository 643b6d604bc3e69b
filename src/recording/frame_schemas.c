// A frame, with its overlay and minimap.
#include "recording/schema.h"

typedef struct Id {
    uint64_t value;
} Id;

#define THIS Id
static const Schema ID = {FIELDS(FIELD(value))};
#undef THIS

#define THIS sand_Camera
static const Schema CAMERA = {FIELDS(FIELD(projection), FIELD(eye), FIELD(target), FIELD(up), FIELD(fov),
                                     FIELD(height), FIELD(near_plane), FIELD(far_plane))};
#undef THIS

#define THIS sand_PostEffect
static const Schema POST_EFFECT = {FIELDS(FIELD(enabled), FIELD(parameters))};
#undef THIS

#define THIS sand_Icons
static const Schema ICONS = {FIELDS(FIELD(enabled), FIELD(fade_start), FIELD(fade_end), FIELD(least_height),
                                    FIELD(size), FIELD(sheet), FIELD(sheet_columns), FIELD(sheet_rows))};
#undef THIS

#define THIS sand_Placement
DEFAULT(default_placement, sand_default_placement())
static const Schema PLACEMENT = {FIELDS(FIELD(position), FIELD(yaw), FIELD(columns), FIELD(rows), FIELD(cell_size),
                                        POINTER(blocked, FIELD_FLAGS, SAND_MAX_GUIDES, GRID), FIELD(free_color),
                                        FIELD(blocked_color), FIELD(mesh), FIELD(scale), FIELD(player),
                                        FIELD(stealth)),
                                 .set_default = default_placement};
#undef THIS

#define THIS sand_Guide
DEFAULT(default_guide, sand_circle_guide((sand_Vec2){0}, 0))
static const Schema GUIDE = {FIELDS(FIELD(kind), FIELD(position), FIELD(end), FIELD(color), FIELD(width),
                                    FIELD(radius), FIELD(fill), FIELD(dash), FIELD(speed)),
                             .set_default = default_guide};
#undef THIS

#define THIS sand_Panel
DEFAULT(default_panel, sand_default_panel())
static const Schema PANEL = {FIELDS(FIELD(from), FIELD(to), FIELD(fill), FIELD(border)),
                             .set_default = default_panel};
#undef THIS

#define THIS sand_Label
DEFAULT(default_label, sand_default_label())
static const Schema LABEL = {FIELDS(POINTER(text, FIELD_TEXT, SAND_MAX_LABEL_BYTES + 1, .factors = {0}),
                                    FIELD(place), FIELD(anchor), FIELD(size), FIELD(color)),
                             .set_default = default_label};
#undef THIS

#define THIS sand_Overlay
static const Schema OVERLAY = {
    FIELDS(FIELD(scale), FIELD(bars), FIELD(hovering), FIELD(hovered), FIELD(dragging), FIELD(drag_from),
           FIELD(drag_to), NESTED(icons, ICONS), FIELD(selected_count), FIELD(placement_count), FIELD(guide_count),
           FIELD(panel_count), FIELD(label_count), TABLE(selected, ID, SAND_MAX_OBJECTS, COUNT(selected_count)),
           TABLE(placements, PLACEMENT, SAND_MAX_GUIDES, COUNT(placement_count)),
           TABLE(guides, GUIDE, SAND_MAX_GUIDES, COUNT(guide_count)),
           TABLE(panels, PANEL, SAND_MAX_LABELS, COUNT(panel_count)),
           TABLE(labels, LABEL, SAND_MAX_LABELS, COUNT(label_count)))};
#undef THIS

#define THIS sand_Area
static const Schema AREA = {FIELDS(FIELD(x), FIELD(y), FIELD(width), FIELD(height))};
#undef THIS

#define THIS sand_Ping
DEFAULT(default_ping, sand_default_ping())
static const Schema PING = {FIELDS(FIELD(position), FIELD(time), FIELD(players), FIELD(color)),
                            .set_default = default_ping};
#undef THIS

#define THIS sand_Minimap
static const Schema MINIMAP = {FIELDS(NESTED(area, AREA), TABLE(pings, PING, SAND_MAX_PINGS, COUNT(ping_count)),
                                      FIELD(ping_count), FIELD(camera_outline), FIELD(ground_height),
                                      FIELD(camera_aspect))};
#undef THIS

#define THIS sand_Debug
static const Schema DEBUG_OVERLAY = {
    FIELDS(FIELD(view), FIELD(hulls), FIELD(intervals), FIELD(culled_boxes), FIELD(counters), FIELD(times))};
#undef THIS

// Its view is in the header of its chunk.
#define THIS sand_Frame
DEFAULT(default_frame, sand_default_frame())
const Schema sand_frame_schema = {FIELDS(OMITTED(view), FIELD(viewer), FIELD(time), NESTED(camera, CAMERA),
                                         FIELD(exposure), FIELD(tone_mapper), FIELD(transparent),
                                         NESTED(post_effects, POST_EFFECT), NESTED(overlay, OVERLAY),
                                         NESTED(minimap, MINIMAP), NESTED(debug, DEBUG_OVERLAY)),
                                  .set_default = default_frame};
#undef THIS
