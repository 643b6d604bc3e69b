#include "base/error.h"
#include "world/world.h"

static sand_Status pack_scenery(const World *world, const sand_Object *source, Object *object) {
    const Fault fault = sand_object_pack(world->assets, source, object);
    return fault.status == SAND_OK ? SAND_OK : FAIL(fault.status, "scenery: %s", fault.cause);
}

static sand_Status check_handle(const World *world, sand_Scenery scenery) {
    if (!HANDLE_LIVE(&world->scenery_handles, scenery)) {
        return FAIL(SAND_ERROR_STALE_HANDLE, "scenery: the handle is null or has been removed");
    }
    return SAND_OK;
}

sand_Status sand_world_add_scenery(World *world, const sand_Object *object, sand_Scenery *scenery) {
    Object packed;
    TRY(pack_scenery(world, object, &packed));
    if (world->scenery_handles.first_free == 0 && world->scenery.count == SAND_MAX_OBJECTS) {
        return FAIL(SAND_ERROR_LIMIT, "scenery: there are already %u objects", SAND_MAX_OBJECTS);
    }
    TRY(ARRAY_RESERVE(world->memory, &world->scenery, world->scenery.count + 1));
    TRY(sand_handles_acquire(&world->scenery_handles, world->memory, &scenery->index, &scenery->generation));
    world->scenery.count = world->scenery_handles.slots.count;
    world->scenery.items[scenery->index] = packed;
    return SAND_OK;
}

sand_Status sand_world_update_scenery(World *world, sand_Scenery scenery, const sand_Object *object) {
    TRY(check_handle(world, scenery));
    return pack_scenery(world, object, &world->scenery.items[scenery.index]);
}

sand_Status sand_world_remove_scenery(World *world, sand_Scenery scenery) {
    TRY(check_handle(world, scenery));
    sand_handles_retire(&world->scenery_handles, scenery.index);
    sand_handles_recycle(&world->scenery_handles, scenery.index);
    world->scenery.items[scenery.index] = (Object){0};
    return SAND_OK;
}
