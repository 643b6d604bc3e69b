// From an object's state and the game's look to what an instance carries for shading/looks.h.
#pragma once

#include "frame/packet.h"
#include "world/sight_filter.h"

#include <sandtable/look.h>

sand_Status sand_check_look(const sand_Look *look);

// The colour of how a player stands to the viewer. To a spectator, all are allies.
Vec3 sand_relation_color(const sand_Palette *palette, const sand_Alliances *alliances, int32_t viewer,
                         int32_t player);

// The look, worked out for one viewer.
typedef struct Looks {
    uint32_t team_colors[SAND_MAX_PLAYERS]; // From pack_color().
    Vec3 ghost_tint;
    bool silhouettes;
} Looks;

Looks sand_looks(const sand_Look *look, const sand_Alliances *alliances, int32_t viewer);

static inline bool sand_has_silhouette(const Looks *looks, const Object *object) {
    return looks->silhouettes && object->kind == SAND_KIND_UNIT && object->player != SAND_NO_PLAYER &&
           !(object->flags & OBJECT_GHOST);
}

// Instance.look. `stealth` is of 255.
word4 sand_instance_look(const Looks *looks, const Sighting *sighting, float blend, const Mesh *mesh, bool mirrored,
                         uint32_t stealth);

// FrameConstants.flames, at a time on the host's clock.
Vec4 sand_flames(double time);
