#include "recording/opening.h"

#include "assets/environment/environment_map.h"
#include "recording/assets.h"

typedef ARRAY(uint8_t) Scratch;

typedef struct Opening {
    Recorder *recorder;
    World *world;
    Scratch scratch[2]; // For arrays that the renderer holds in another form.
} Opening;

#define PUT(opening, kind, ...) sand_record_call((opening)->recorder, kind, &(Call){__VA_ARGS__})

static sand_Status borrow(Opening *opening, int which, size_t size, void **items) {
    opening->scratch[which].count = 0;
    TRY(ARRAY_RESIZE(opening->world->memory, &opening->scratch[which], size));
    *items = opening->scratch[which].items;
    return SAND_OK;
}

static Handle handle_in(const Handles *handles, size_t index) {
    return (Handle){(uint32_t)index, handles->slots.items[index].generation};
}

static bool is_live(const Handles *handles, size_t index) {
    return HANDLE_LIVE(handles, handle_in(handles, index));
}

// These two tell the host's assets from those that the renderer makes for itself, and will make again.
static bool is_hosts_texture(const Assets *assets, size_t index) {
    bool own = false;
    for (size_t i = 0; i < assets->tile_sheets.count; i++) {
        own |= assets->tile_sheets.items[i].tile_count > 0 && assets->tile_sheets.items[i].texture.index == index;
    }
    return !own && is_live(&assets->texture_handles, index);
}

static bool is_hosts_mesh(const World *world, size_t index) {
    const Mesh *mesh = &world->assets->meshes.items[index];
    if (!is_live(&world->assets->mesh_handles, index) || mesh->is_impostor) {
        return false;
    }
    bool own = world->terrain.samples && mesh->materials.items[0] == world->terrain.material.index;
    for (size_t i = 0; i < world->effects.handles.slots.count; i++) {
        const Effect *effect = &world->effects.items.items[i];
        own |= is_live(&world->effects.handles, i) && effect->owns_mesh && effect->desc.debris.mesh.index == index;
    }
    return !own;
}

// A material is stored with the first mesh that uses it.
static void put_assets(Opening *opening) {
    const Assets *assets = opening->world->assets;
    for (uint32_t i = 0; i < assets->texture_handles.slots.count; i++) {
        if (is_hosts_texture(assets, i)) {
            sand_record_asset(opening->recorder, FIELD_TEXTURE, i);
        }
    }
    for (uint32_t i = 0; i < assets->mesh_handles.slots.count; i++) {
        if (is_hosts_mesh(opening->world, i)) {
            sand_record_asset(opening->recorder, FIELD_MESH, i);
        }
    }
    for (uint32_t i = 0; i < assets->environment_handles.slots.count; i++) {
        if (is_live(&assets->environment_handles, i)) {
            sand_record_asset(opening->recorder, FIELD_ENVIRONMENT_MAP, i);
        }
    }
}

// Its handle may have been destroyed.
static void put_held_texture(Opening *opening, sand_Texture texture) {
    if (!HANDLE_NULL(texture)) {
        sand_record_asset(opening->recorder, FIELD_TEXTURE, texture.index);
    }
}

static void put_effect(Opening *opening, const Effect *effect, Handle handle) {
    sand_EffectDesc desc = effect->desc;
    for (uint32_t i = 0; i < desc.emitter_count; i++) {
        put_held_texture(opening, desc.emitters[i].flipbook.texture);
    }
    const bool has_mesh = HANDLE_LIVE(&opening->world->assets->mesh_handles, desc.debris.mesh);
    desc.debris.spray.count = has_mesh ? desc.debris.spray.count : 0;
    desc.debris.mesh = has_mesh && !effect->owns_mesh ? desc.debris.mesh : (sand_Mesh){0};
    PUT(opening, CALL_CREATE_EFFECT, .handle = handle, .data = &desc);
}

static sand_Status put_settings(Opening *opening, const FrontEnd *front) {
    const World *world = opening->world;
    sand_Environment environment = world->environment;
    environment.map =
        sand_find_environment_map(world->assets, environment.map) ? environment.map : (sand_EnvironmentMap){0};
    PUT(opening, CALL_SET_QUALITY, .data = &front->quality);
    PUT(opening, CALL_SET_LOOK, .data = &front->look);
    PUT(opening, CALL_SET_ENVIRONMENT, .data = &environment);
    PUT(opening, CALL_SET_WIND, .data = &world->wind);
    PUT(opening, CALL_SET_WATER, .data = world->has_water ? &world->water : NULL);
    PUT(opening, CALL_SET_LIGHTS, .data = world->lights.items, .count = (uint32_t)world->lights.count);
    for (uint32_t layer = 0; layer < SAND_ZONE_LAYERS; layer++) {
        PUT(opening, CALL_SET_ZONE_LOOK, .number = layer, .data = &world->zones.looks[layer]);
    }
    for (uint32_t kind = 0; kind < SAND_MARK_KINDS; kind++) {
        PUT(opening, CALL_SET_MARK_CAP, .number = kind, .count = world->marks.caps[kind]);
    }
    sand_PostVolume *volumes = NULL;
    TRY(borrow(opening, 0, front->post.volumes.count * sizeof *volumes, (void **)&volumes));
    for (size_t i = 0; i < front->post.volumes.count; i++) {
        volumes[i] = front->post.volumes.items[i].volume;
    }
    PUT(opening, CALL_SET_POST_VOLUMES, .data = volumes, .count = (uint32_t)front->post.volumes.count);
    return SAND_OK;
}

static sand_Status put_terrain(Opening *opening) {
    const Terrain *terrain = &opening->world->terrain;
    const size_t count = (size_t)terrain->columns * terrain->rows;
    float *heights = NULL;
    sand_Paint *paint = NULL;
    TRY(borrow(opening, 0, count * sizeof *heights, (void **)&heights));
    TRY(borrow(opening, 1, count * sizeof *paint, (void **)&paint));
    for (size_t i = 0; i < count; i++) {
        heights[i] = terrain->samples[i].height;
        paint[i] = terrain->samples[i].paint;
    }
    sand_TerrainDesc desc = terrain->desc;
    desc.heights = heights;
    desc.paint = paint;
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        put_held_texture(opening, desc.layers[i].base_color_map);
        put_held_texture(opening, desc.layers[i].metallic_roughness_map);
        put_held_texture(opening, desc.layers[i].normal_map);
    }
    PUT(opening, CALL_SET_TERRAIN, .data = terrain->samples ? &desc : NULL);
    return SAND_OK;
}

static sand_Status put_zones(Opening *opening) {
    const Zones *zones = &opening->world->zones;
    for (uint32_t layer = 0; layer < zones->layer_count; layer++) {
        const uint8_t *values = &zones->values.items[sand_zone_row(zones, layer, 0)];
        const sand_ZoneEdit edit = {layer, 0, 0, zones->grid->field.columns, zones->grid->field.rows, values};
        PUT(opening, CALL_EDIT_ZONE, .data = &edit);
    }
    return SAND_OK;
}

// In the order of its ids, which is that of drawing.
static sand_Status put_scenery(Opening *opening) {
    const World *world = opening->world;
    const Scenery *scenery = &world->scenery;
    Handle *handles = NULL;
    TRY(borrow(opening, 0, scenery->roster.tags.count * sizeof *handles, (void **)&handles));
    for (size_t slot = 0; slot < scenery->handles.slots.count; slot++) {
        if (is_live(&scenery->handles, slot)) {
            handles[sand_roster_find(&scenery->roster, scenery->handle_ids.items[slot])] =
                handle_in(&scenery->handles, slot);
        }
    }
    for (size_t i = 0; i < scenery->roster.tags.count; i++) {
        const Object *packed = &scenery->roster.objects.items[i];
        if (HANDLE_NULL(packed->mesh)) {
            continue;
        }
        ENSURE(HANDLE_LIVE(&world->assets->mesh_handles, packed->mesh), SAND_ERROR_STALE_HANDLE,
               "the mesh of some scenery has been destroyed, so remove or update that scenery first");
        sand_Object object = sand_object_unpack(world->assets, packed, scenery->host_ids.items[i]);
        object.hidden_from = scenery->roster.tags.items[i].hidden_from;
        PUT(opening, CALL_ADD_SCENERY, .handle = handles[i], .data = &object);
    }
    return SAND_OK;
}

static sand_Status put_snapshot(Opening *opening) {
    const World *world = opening->world;
    const Roster *roster = &world->later.roster;
    const Cues *playing = &world->effects.cues;
    sand_Object *objects = NULL;
    sand_Cue *cues = NULL;
    TRY(borrow(opening, 0, roster->tags.count * sizeof *objects, (void **)&objects));
    TRY(borrow(opening, 1, playing->count * sizeof *cues, (void **)&cues));
    const SightGrid *grid = &world->grid;
    const sand_Sight sight = {grid->field.columns, grid->field.rows, grid->visible.items, grid->explored.items};
    sand_Snapshot snapshot = {
        world->later.time, objects, 0, sand_sight_grid_committed(grid) ? &sight : NULL, cues, 0};
    for (size_t i = 0; i < roster->tags.count; i++) {
        if (HANDLE_LIVE(&world->assets->mesh_handles, roster->objects.items[i].mesh)) {
            sand_Object *object = &objects[snapshot.object_count++];
            *object = sand_object_unpack(world->assets, &roster->objects.items[i], roster->tags.items[i].id);
            object->hidden_from = ~roster->tags.items[i].players;
        }
    }
    for (size_t i = 0; i < playing->count; i++) {
        cues[snapshot.cue_count] = playing->items[i].given;
        snapshot.cue_count += playing->items[i].listed;
    }
    PUT(opening, CALL_SUBMIT, .data = &snapshot);
    return SAND_OK;
}

static sand_Status put_memories(Opening *opening) {
    sand_Memories memories;
    TRY(sand_world_save_memories(opening->world, &memories));
    if (sand_sight_grid_committed(&opening->world->grid)) {
        PUT(opening, CALL_RESTORE_MEMORIES, .data = &memories);
        return SAND_OK;
    }
    for (uint32_t i = 0; i < memories.mark_count; i++) {
        sand_Mark mark = memories.marks[i].mark;
        mark.lifetime =
            memories.marks[i].fading ? (float)fmax(memories.marks[i].end - mark.time, 0.0) : mark.lifetime;
        if (!memories.marks[i].removed) {
            PUT(opening, CALL_ADD_MARKS, .data = &mark, .count = 1);
        }
    }
    return SAND_OK;
}

static sand_Status put_game(Opening *opening) {
    World *world = opening->world;
    const sand_Alliances none = sand_default_alliances(); // The grid has shared sight in it already.
    PUT(opening, CALL_SET_BATTLEFIELD, .data = &world->grid.field);
    PUT(opening, CALL_SET_ALLIANCES, .data = &none);
    TRY(put_terrain(opening));
    TRY(put_zones(opening));
    TRY(put_scenery(opening));
    sand_cues_settle(&world->effects);
    TRY(world->tick_count > 0 ? put_snapshot(opening) : SAND_OK);
    for (size_t i = 0; i < world->effects.cues.count; i++) {
        if (!world->effects.cues.items[i].listed) {
            PUT(opening, CALL_PLAY_EFFECT, .data = &world->effects.cues.items[i].given);
        }
    }
    PUT(opening, CALL_SET_ALLIANCES, .data = &world->alliances);
    return put_memories(opening);
}

void sand_record_opening(Recorder *recorder, World *world, const FrontEnd *front) {
    Opening opening = {.recorder = recorder, .world = world};
    put_assets(&opening);
    for (size_t i = 0; i < world->effects.handles.slots.count; i++) {
        if (is_live(&world->effects.handles, i)) {
            put_effect(&opening, &world->effects.items.items[i], handle_in(&world->effects.handles, i));
        }
    }
    sand_recorder_check(recorder, put_settings(&opening, front));
    sand_recorder_check(recorder, put_game(&opening));
    ARRAY_FREE(world->memory, &opening.scratch[0]);
    ARRAY_FREE(world->memory, &opening.scratch[1]);
}
