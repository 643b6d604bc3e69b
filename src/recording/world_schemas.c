// What a game submits.
#include "recording/schema.h"

enum {
    MAX_CELLS = SAND_MAX_GRID_SIZE * SAND_MAX_GRID_SIZE,
    MAX_SAMPLES = SAND_MAX_TERRAIN_SIZE * SAND_MAX_TERRAIN_SIZE,
    MAX_MEMORIES = 1 << 26 // Of one kind.
};

// For arrays of floats or masks.
typedef struct Word {
    uint32_t value;
} Word;

#define THIS Word
const Schema sand_word_schema = {FIELDS(FIELD(value))};
#undef THIS

#define THIS sand_Playback
static const Schema PLAYBACK = {FIELDS(FIELD(clip), FIELD(time), FIELD(loops))};
#undef THIS

#define THIS sand_Animation
static const Schema ANIMATION = {
    FIELDS(NESTED(playing, PLAYBACK), NESTED(leaving, PLAYBACK), FIELD(fade), FIELD(controls))};
#undef THIS

#define THIS sand_Object
DEFAULT(default_object, sand_default_object())
const Schema sand_object_schema = {
    FIELDS(FIELD(id), FIELD(mesh), FIELD(position), FIELD(rotation), FIELD(scale), FIELD(teleported),
           FIELD(casts_shadow), FIELD(receives_shadow), FIELD(occluder), FIELD(kind), FIELD(player),
           FIELD(visibility), FIELD(footprint), FIELD(hidden_from), FIELD(tint), FIELD(damage), FIELD(burn),
           FIELD(growth), FIELD(depletion), FIELD(build_progress), FIELD(stealth), NESTED(animation, ANIMATION),
           FIELD(health), FIELD(charge), FIELD(health_segments), FIELD(group), FIELD(icon), FIELD(vanish_size),
           FIELD(sway)),
    .set_default = default_object, KEY(id, id)};
#undef THIS

#define THIS sand_Sight
static const Schema SIGHT = {FIELDS(FIELD(columns), FIELD(rows), TABLE(visible, sand_word_schema, MAX_CELLS, GRID),
                                    TABLE(explored, sand_word_schema, MAX_CELLS, GRID))};
#undef THIS

#define THIS sand_Cue
DEFAULT(default_cue, sand_default_cue())
const Schema sand_cue_schema = {FIELDS(FIELD(effect), FIELD(time), FIELD(seed), FIELD(position), FIELD(target),
                                       FIELD(arc), FIELD(scale), FIELD(tint), FIELD(duration), FIELD(follows),
                                       FIELD(object), FIELD(shown_to), FIELD(hidden_from)),
                                .set_default = default_cue, KEY(effect, seed)};
#undef THIS

#define THIS sand_Snapshot
DEFAULT(default_snapshot, sand_default_snapshot())
const Schema sand_snapshot_schema = {
    FIELDS(FIELD(time), FIELD(object_count), FIELD(cue_count),
           TABLE(objects, sand_object_schema, SAND_MAX_OBJECTS, COUNT(object_count)), ONE(sight, SIGHT),
           TABLE(cues, sand_cue_schema, SAND_MAX_CUES, COUNT(cue_count))),
    .set_default = default_snapshot};
#undef THIS

#define THIS sand_Light
DEFAULT(default_light, sand_default_light())
const Schema sand_light_schema = {FIELDS(FIELD(kind), FIELD(position), FIELD(direction), FIELD(color),
                                         FIELD(intensity), FIELD(range), FIELD(spot_angle), FIELD(spot_softness),
                                         FIELD(casts_shadow), FIELD(visibility), FIELD(hidden_from)),
                                  .set_default = default_light};
#undef THIS

#define THIS sand_Battlefield
DEFAULT(default_battlefield, sand_default_battlefield())
const Schema sand_battlefield_schema = {
    FIELDS(FIELD(min), FIELD(max), FIELD(columns), FIELD(rows), FIELD(player_count)),
    .set_default = default_battlefield};
#undef THIS

#define THIS sand_Alliances
DEFAULT(default_alliances, sand_default_alliances())
const Schema sand_alliances_schema = {FIELDS(FIELD(friends), FIELD(sight_from)), .set_default = default_alliances};
#undef THIS

#define THIS sand_Mark
DEFAULT(default_mark, sand_default_mark(SAND_MARK_DECAL))
const Schema sand_mark_schema = {FIELDS(FIELD(kind), FIELD(id), FIELD(position), FIELD(yaw), FIELD(size),
                                        FIELD(color), FIELD(texture), FIELD(time), FIELD(lifetime), FIELD(fade),
                                        FIELD(footprint), FIELD(hidden_from)),
                                 .set_default = default_mark};
#undef THIS

#define THIS sand_Paint
static const Schema PAINT = {FIELDS(FIELD(weights))};
#undef THIS

#define THIS sand_TerrainLayer
static const Schema TERRAIN_LAYER = {FIELDS(FIELD(base_color), FIELD(metallic), FIELD(roughness),
                                            FIELD(normal_scale), FIELD(base_color_map),
                                            FIELD(metallic_roughness_map), FIELD(normal_map), FIELD(tile_size))};
#undef THIS

#define THIS sand_TerrainDesc
DEFAULT(default_terrain, sand_default_terrain())
const Schema sand_terrain_schema = {FIELDS(FIELD(min), FIELD(max), FIELD(columns), FIELD(rows),
                                           TABLE(heights, sand_word_schema, MAX_SAMPLES, GRID, .unique = true),
                                           TABLE(paint, PAINT, MAX_SAMPLES, GRID, .unique = true),
                                           NESTED(layers, TERRAIN_LAYER), FIELD(cliff_layer), FIELD(cliff_angle),
                                           FIELD(variation)),
                                    .set_default = default_terrain};
#undef THIS

#define THIS sand_TerrainEdit
DEFAULT(default_terrain_edit, sand_default_terrain_edit())
const Schema sand_terrain_edit_schema = {FIELDS(FIELD(first_column), FIELD(first_row), FIELD(columns), FIELD(rows),
                                                TABLE(heights, sand_word_schema, MAX_SAMPLES, GRID, .unique = true),
                                                TABLE(paint, PAINT, MAX_SAMPLES, GRID, .unique = true)),
                                         .set_default = default_terrain_edit};
#undef THIS

#define THIS sand_Crater
DEFAULT(default_crater, sand_default_crater())
const Schema sand_crater_schema = {FIELDS(FIELD(center), FIELD(radius), FIELD(depth), FIELD(rim), FIELD(layer)),
                                   .set_default = default_crater};
#undef THIS

#define THIS sand_ZoneEdit
DEFAULT(default_zone_edit, sand_default_zone_edit())
const Schema sand_zone_edit_schema = {FIELDS(FIELD(layer), FIELD(first_column), FIELD(first_row), FIELD(columns),
                                             FIELD(rows), POINTER(values, FIELD_BYTES, MAX_CELLS, GRID)),
                                      .set_default = default_zone_edit};
#undef THIS

#define THIS sand_ZoneCircle
DEFAULT(default_zone_circle, sand_default_zone_circle())
const Schema sand_zone_circle_schema = {FIELDS(FIELD(layer), FIELD(center), FIELD(radius), FIELD(erases)),
                                        .set_default = default_zone_circle};
#undef THIS

#define THIS sand_Ghost
DEFAULT(default_ghost, (sand_Ghost){.object = sand_default_object()})
static const Schema GHOST = {FIELDS(NESTED(object, sand_object_schema), FIELD(players), FIELD(seen_at)),
                             .set_default = default_ghost};
#undef THIS

#define THIS sand_SceneryMemory
DEFAULT(default_scenery_memory, (sand_SceneryMemory){.object = sand_default_object()})
static const Schema SCENERY_MEMORY = {FIELDS(FIELD(scenery), NESTED(object, sand_object_schema), FIELD(players)),
                                      .set_default = default_scenery_memory};
#undef THIS

#define THIS sand_LightMemory
DEFAULT(default_light_memory, (sand_LightMemory){.light = sand_default_light()})
static const Schema LIGHT_MEMORY = {FIELDS(NESTED(light, sand_light_schema), FIELD(players)),
                                    .set_default = default_light_memory};
#undef THIS

#define THIS sand_TerrainMemory
static const Schema TERRAIN_MEMORY = {
    FIELDS(FIELD(column), FIELD(row), FIELD(height), NESTED(paint, PAINT), FIELD(players))};
#undef THIS

#define THIS sand_MarkMemory
DEFAULT(default_mark_memory, (sand_MarkMemory){.mark = sand_default_mark(SAND_MARK_DECAL)})
static const Schema MARK_MEMORY = {FIELDS(NESTED(mark, sand_mark_schema), FIELD(end), FIELD(viewers),
                                          FIELD(unaware), FIELD(common), FIELD(removed), FIELD(fading)),
                                   .set_default = default_mark_memory};
#undef THIS

#define THIS sand_ZoneMemory
static const Schema ZONE_MEMORY = {FIELDS(FIELD(column), FIELD(row), FIELD(values), FIELD(players))};
#undef THIS

#define THIS sand_Memories
const Schema sand_memories_schema = {
    FIELDS(FIELD(ghost_count), FIELD(scenery_count), FIELD(light_count), FIELD(terrain_count), FIELD(mark_count),
           FIELD(zone_count), TABLE(ghosts, GHOST, MAX_MEMORIES, COUNT(ghost_count), .unique = true),
           TABLE(scenery, SCENERY_MEMORY, MAX_MEMORIES, COUNT(scenery_count), .unique = true),
           TABLE(lights, LIGHT_MEMORY, MAX_MEMORIES, COUNT(light_count), .unique = true),
           TABLE(terrain, TERRAIN_MEMORY, MAX_MEMORIES, COUNT(terrain_count), .unique = true),
           TABLE(marks, MARK_MEMORY, MAX_MEMORIES, COUNT(mark_count), .unique = true),
           TABLE(zones, ZONE_MEMORY, MAX_MEMORIES, COUNT(zone_count), .unique = true))};
#undef THIS
