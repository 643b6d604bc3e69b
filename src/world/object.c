#include "world/object.h"

#include "base/color.h"
#include "base/digest.h"
#include "world/motion.h"

#include <float.h>

// Keeps a mountain or a piece of ground from being tested cell by cell in every tick.
#define MAX_MESH_FOOTPRINT 16.0f

sand_Object sand_default_object(void) {
    return (sand_Object){
        .rotation = {0, 0, 0, 1},
        .scale = {1, 1, 1},
        .tint = {1, 1, 1},
        .casts_shadow = true,
        .receives_shadow = true,
        .player = SAND_NO_PLAYER,
        .footprint = SAND_FROM_MESH,
        .growth = 1.0f,
        .build_progress = 1.0f,
        .health = SAND_NO_BAR,
        .charge = SAND_NO_BAR,
        .animation = sand_default_animation(),
    };
}

static Fault invalid(const char *cause) {
    return (Fault){SAND_ERROR_INVALID_ARGUMENT, cause};
}

static float length_squared(Quat q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

Fault sand_object_check(const Assets *assets, const sand_Object *source, uint32_t player_count) {
    if (!HANDLE_LIVE(&assets->mesh_handles, source->mesh)) {
        return (Fault){SAND_ERROR_STALE_HANDLE, "its mesh is null or has been destroyed"};
    }
    if (!vec3_within(source->position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE)) {
        return invalid("its position is not finite, or is beyond SAND_MAX_COORDINATE");
    }
    if (!float_within(length_squared(source->rotation), FLT_MIN, FLT_MAX)) {
        return invalid("its rotation is zero or not finite");
    }
    if (!vec3_within(source->scale, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE)) {
        return invalid("its scale is not finite, or is beyond SAND_MAX_COORDINATE");
    }
    if (!vec3_within(source->tint, -FLT_MAX, FLT_MAX)) {
        return invalid("its tint is not finite");
    }
    if (!isfinite(source->damage + source->build_progress + source->stealth + source->health + source->charge)) {
        return invalid("its damage, build_progress, stealth, health or charge is not finite");
    }
    if (!isfinite(source->burn + source->growth + source->depletion)) {
        return invalid("its burn, growth or depletion is not finite");
    }
    if (!isfinite(source->sway)) {
        return invalid("its sway is not finite");
    }
    if ((unsigned)source->kind > SAND_KIND_EFFECT || (unsigned)source->visibility > SAND_SHOW_ALWAYS) {
        return invalid("its kind or visibility is unknown");
    }
    if ((unsigned)source->occluder > SAND_OCCLUDER_NEVER) {
        return invalid("its use as an occluder is unknown");
    }
    if (source->footprint != SAND_FROM_MESH && !float_within(source->footprint, 0.0f, SAND_MAX_FOOTPRINT)) {
        return invalid("its footprint is neither SAND_FROM_MESH nor from 0 to SAND_MAX_FOOTPRINT");
    }
    if (source->player != SAND_NO_PLAYER && (uint32_t)source->player >= player_count) {
        return (Fault){SAND_ERROR_UNKNOWN_PLAYER, "its player is not one of the battlefield's"};
    }
    const char *cause =
        sand_animation_fault(&assets->meshes.items[source->mesh.index].skeleton, &source->animation);
    return cause ? invalid(cause) : (Fault){SAND_OK, NULL};
}

static float pack_footprint(const Assets *assets, const sand_Object *source, sand_Kind kind) {
    if (source->footprint != SAND_FROM_MESH || sand_is_fleeting(kind)) {
        return float_max(source->footprint, 0.0f);
    }
    const Vec3 half =
        vec3_abs(vec3_mul(box_half_size(assets->meshes.items[source->mesh.index].bounds), source->scale));
    return float_min(float_min(half.x, half.z), MAX_MESH_FOOTPRINT);
}

static uint8_t pack_flags(const sand_Object *source, sand_Kind kind) {
    const bool remembered = sand_is_remembered(source->visibility, kind);
    return (uint8_t)((source->casts_shadow ? OBJECT_CASTS_SHADOW : 0) |
                     (source->receives_shadow ? OBJECT_RECEIVES_SHADOW : 0) |
                     (source->teleported ? OBJECT_TELEPORTED : 0) | (remembered ? OBJECT_REMEMBERED : 0) |
                     (source->visibility == SAND_SHOW_ALWAYS ? OBJECT_ALWAYS_SHOWN : 0));
}

static uint8_t pack_bar(float share) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and lroundf() is a call for each unit.
    return share < 0.0f ? NO_BAR : (uint8_t)(float_min(share, 1.0f) * FULL_BAR + 0.5f);
}

static Quat unit_rotation(Quat q) {
    // One that is of unit length already keeps its bits, so that a restored ghost is the one that was saved.
    const float factor = fabsf(length_squared(q) - 1.0f) < 1e-6f ? 1.0f : 1.0f / sqrtf(length_squared(q));
    return (Quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static Wear pack_wear(const sand_Object *source) {
    return (Wear){(uint8_t)unit_to_byte(source->damage), (uint8_t)unit_to_byte(source->burn),
                  (uint8_t)(255 - unit_to_byte(source->growth)), (uint8_t)unit_to_byte(source->depletion)};
}

static Object pack(const Assets *assets, const sand_Object *source, sand_Kind kind, uint64_t identity) {
    return (Object){
        .mesh = source->mesh,
        .position = source->position,
        .rotation = unit_rotation(source->rotation),
        .scale = source->scale,
        .motion = sand_motion_pack(&assets->meshes.items[source->mesh.index].skeleton, &source->animation),
        .tint = pack_color(vec4_from(source->tint, 1.0f)),
        .footprint = pack_footprint(assets, source, kind),
        .player = (int8_t)source->player,
        .kind = (uint8_t)kind,
        .flags = pack_flags(source, kind),
        .wear = pack_wear(source),
        .seed = (uint8_t)(sand_digest(0, identity) >> 56),
        .build_progress = (uint8_t)unit_to_byte(source->build_progress),
        .stealth = (uint8_t)unit_to_byte(source->stealth),
        .health = pack_bar(source->health),
        .charge = pack_bar(source->charge),
        .health_segments = source->health_segments,
        .group = source->group,
        .icon = source->icon,
        .sway = (uint8_t)unit_to_byte(source->sway),
        .vanish_size = source->vanish_size,
        .occluder = (uint8_t)source->occluder,
    };
}

Object sand_object_pack(const Assets *assets, const sand_Object *source) {
    return pack(assets, source, source->kind, source->id);
}

// Scenery needs no id, so its place tells it from the rest.
Object sand_scenery_pack(const Assets *assets, const sand_Object *source) {
    return pack(assets, source, source->kind == SAND_KIND_UNIT ? SAND_KIND_SCENERY : source->kind,
                source->id != 0 ? source->id : sand_digest_floats(0, source->position.x, source->position.z));
}

uint64_t sand_place_digest(const Object *object) {
    uint64_t digest = sand_digest(0, (uint64_t)object->mesh.index << 32 | object->mesh.generation);
    digest = sand_digest_floats(digest, object->position.x, object->position.y);
    digest = sand_digest_floats(digest, object->position.z, object->scale.x);
    digest = sand_digest_floats(digest, object->scale.y, object->scale.z);
    digest = sand_digest_floats(digest, object->rotation.x, object->rotation.y);
    return sand_digest_floats(digest, object->rotation.z, object->rotation.w);
}

static float unpack_bar(uint8_t bar) {
    return bar == NO_BAR ? SAND_NO_BAR : (float)bar / FULL_BAR;
}

static sand_Visibility unpack_visibility(uint8_t flags) {
    if (flags & OBJECT_ALWAYS_SHOWN) {
        return SAND_SHOW_ALWAYS;
    }
    return flags & OBJECT_REMEMBERED ? SAND_SHOW_REMEMBERED : SAND_SHOW_IN_SIGHT;
}

sand_Object sand_object_unpack(const Assets *assets, const Object *object, uint64_t id) {
    return (sand_Object){
        .id = id,
        .mesh = object->mesh,
        .position = object->position,
        .rotation = object->rotation,
        .scale = object->scale,
        .animation = sand_motion_unpack(&assets->meshes.items[object->mesh.index].skeleton, &object->motion),
        .teleported = object->flags & OBJECT_TELEPORTED,
        .casts_shadow = object->flags & OBJECT_CASTS_SHADOW,
        .receives_shadow = object->flags & OBJECT_RECEIVES_SHADOW,
        .kind = object->kind,
        .player = object->player,
        .visibility = unpack_visibility(object->flags),
        .footprint = object->footprint,
        .tint = color_from_roots(object->tint),
        .damage = (float)object->wear.damage / 255.0f,
        .burn = (float)object->wear.burn / 255.0f,
        .growth = (float)(255 - object->wear.ungrown) / 255.0f,
        .depletion = (float)object->wear.depletion / 255.0f,
        .build_progress = (float)object->build_progress / 255.0f,
        .stealth = (float)object->stealth / 255.0f,
        .health = unpack_bar(object->health),
        .charge = unpack_bar(object->charge),
        .health_segments = object->health_segments,
        .group = object->group,
        .icon = object->icon,
        .sway = (float)object->sway / 255.0f,
        .vanish_size = object->vanish_size,
        .occluder = object->occluder,
    };
}
