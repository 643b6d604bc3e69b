// Carrying a game to another renderer, as a host would through a saved game.
#include "demo/view/show.h"

// Both stages were filled in the same order, so a thing's place in one's list is its place in the other's.
typedef struct Move {
    const Stage *from, *to;
    uint32_t *scenery_places; // By the index of an old handle.
} Move;

static sand_Mesh moved_mesh(const Move *move, sand_Mesh mesh) {
    for (uint32_t i = 0; i < move->from->meshes.count; i++) {
        if (SDL_memcmp(&move->from->meshes.items[i], &mesh, sizeof mesh) == 0) {
            return move->to->meshes.items[i];
        }
    }
    return (sand_Mesh){0};
}

static uint32_t *list_scenery_places(const Stage *stage) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < stage->scenery.count; i++) {
        highest = SDL_max(highest, stage->scenery.items[i].index);
    }
    uint32_t *places = allocate(highest + 1, sizeof *places);
    for (uint32_t i = 0; i < stage->scenery.count; i++) {
        places[stage->scenery.items[i].index] = i;
    }
    return places;
}

static bool move_memories(const Stage *from, const Stage *to) {
    sand_Memories memories;
    if (sand_save_memories(from->renderer, &memories) != SAND_OK) {
        return false;
    }
    const Move move = {from, to, list_scenery_places(from)};
    sand_Ghost *ghosts = allocate(memories.ghost_count + 1, sizeof *ghosts);
    for (uint32_t i = 0; i < memories.ghost_count; i++) {
        ghosts[i] = memories.ghosts[i];
        ghosts[i].object.mesh = moved_mesh(&move, ghosts[i].object.mesh);
    }
    sand_SceneryMemory *scenery = allocate(memories.scenery_count + 1, sizeof *scenery);
    for (uint32_t i = 0; i < memories.scenery_count; i++) {
        scenery[i] = memories.scenery[i];
        scenery[i].scenery = to->scenery.items[move.scenery_places[scenery[i].scenery.index]];
        scenery[i].object.mesh = moved_mesh(&move, scenery[i].object.mesh);
    }
    memories.ghosts = ghosts;
    memories.scenery = scenery;
    const bool restored = sand_restore_memories(to->renderer, &memories) == SAND_OK;
    SDL_free(move.scenery_places);
    SDL_free(ghosts);
    SDL_free(scenery);
    return restored;
}

static void trade_games(Demo *demo, Stage *stage, Demo *other, Stage *other_stage) {
    SWAP(demo->battle, other->battle);
    SWAP(demo->battle.land, other->battle.land);
    SWAP(stage->map, other_stage->map);
    SWAP(stage->present.sight, other_stage->present.sight);
    SWAP(stage->pings, other_stage->pings);
}

bool resume_demo(Demo *demo, Stage *stage, Demo *old, Stage *old_stage) {
    stage->viewer = old_stage->viewer;
    trade_games(demo, stage, old, old_stage);
    const bool resumed = start_demo(demo, stage) && submit_tick(demo, stage, true, true) &&
                         (demo->plain || move_memories(old_stage, stage));
    if (!resumed) {
        trade_games(demo, stage, old, old_stage);
    }
    return resumed;
}
