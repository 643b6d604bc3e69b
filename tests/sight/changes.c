// What a skirmish is made of, and all that can happen in it. A new kind of hidden state needs a row in the table.
#include "sight/skirmish.h"
#include "support/worlds.h"

static sand_MeshPart random_part(Rig *rig, Random *random, Shape shape, sand_AlphaMode alpha_mode) {
    sand_MaterialDesc material = sand_default_material();
    material.base_color = vec4_from(random_vec3(random, 0.3f, 1), 0.6f);
    material.emissive = random_vec3(random, 0, random_one_in(random, 3) ? 4.0f : 0.0f);
    material.roughness = random_float(random, 0.3f, 1);
    material.team_share = random_float(random, 0.2f, 1);
    material.two_sided = random_one_in(random, 3);
    material.alpha_mode = alpha_mode;
    if (alpha_mode == SAND_ALPHA_MASK) {
        const sand_TextureDesc holes =
            texture_checker(3, 3, (Texel){255, 255, 255, 255}, (Texel){255, 255, 255, 0});
        material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, holes);
        material.base_color.w = 1;
    }
    return shape_part(shape, rig_material(rig, material));
}

// One clip hops and the other swells. With no control, an object at rest needs no pose.
static sand_SkeletonDesc skeleton(bool controlled) {
    static const float times[] = {0, 1};
    static const float values[] = {0, 0, 0, 1.5f, 1.5f, 1.5f};
    static const sand_Track tracks[] = {{0, SAND_PROPERTY_POSITION, SAND_KEYS_LINEAR, 2, times, values},
                                        {0, SAND_PROPERTY_SCALE, SAND_KEYS_LINEAR, 2, times, values}};
    static const sand_ClipDesc clips[] = {{NULL, &tracks[0], 1}, {NULL, &tracks[1], 1}};
    static const sand_Joint joint = {"all", SAND_NO_JOINT, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    static const sand_Control tilt = {"all", {1, 0, 0}, false};
    return (sand_SkeletonDesc){&joint, 1, 0, NULL, clips, 2, &tilt, controlled};
}

// A box's coarser level is a ball of another colour, so that a level that depended on hidden history would show.
static sand_Mesh random_mesh(Rig *rig, Random *random, uint32_t index) {
    static const sand_AlphaMode modes[SKIRMISH_MESHES] = {
        [4] = SAND_ALPHA_MASK, [5] = SAND_ALPHA_MASK, [6] = SAND_ALPHA_BLEND, [7] = SAND_ALPHA_ADD};
    const bool generated = index % 4 == 0;
    const sand_MeshPart fine =
        random_part(rig, random, generated ? shape_sphere(10, 6) : shape_box(), modes[index]);
    const sand_MeshPart coarse = random_part(rig, random, shape_sphere(5, 3), modes[index]);
    const sand_MeshLevel level = {&coarse, 1, random_float(random, 30, 45)};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &fine;
    desc.part_count = 1;
    desc.skeleton = skeleton(index % 3 == 1);
    desc.impostor = index % 4 == 1 ? SAND_IMPOSTOR_ALWAYS : SAND_IMPOSTOR_NEVER;
    if (!generated) {
        desc.lod_mode = SAND_LOD_BY_DISTANCE;
        desc.levels = &level;
        desc.level_count = 1;
    }
    return rig_mesh(rig, desc);
}

void skirmish_make_meshes(Twin *twin, Random *random) {
    for (uint32_t i = 0; i < SKIRMISH_MESHES; i++) {
        twin->meshes[i] = random_mesh(twin->game.rig, random, i);
    }
}

// Some are off the grid.
static Vec3 random_place(Random *random) {
    const float reach = 1.05f * SKIRMISH_REACH;
    return random_in_box(random, (Vec3){-reach, 0.5f, -reach}, (Vec3){reach, 2, reach});
}

static int32_t random_owner(Random *random) {
    return (int32_t)random_below(random, SKIRMISH_PLAYERS + 1) - 1;
}

static void randomize_state(sand_Object *object, Random *random) {
    object->damage = random_float(random, -1, 1);
    object->burn = random_float(random, -3, 1);
    object->growth = random_float(random, 0.3f, 3);
    object->depletion = random_float(random, -3, 1);
    object->build_progress = random_float(random, 0, 3);
    object->stealth = random_float(random, -4, 0.8f);
    object->sway = random_float(random, -1, 1);
    object->vanish_size = (uint8_t)(random_one_in(random, 6) ? 4 : 0);
    object->health = random_float(random, -0.3f, 1.2f);
    object->charge = random_float(random, -2, 1);
    object->health_segments = (uint8_t)random_below(random, 4);
    object->group = (uint8_t)random_below(random, 3);
    object->icon = (uint8_t)random_below(random, SAND_ICON_CHEVRON + 1);
}

sand_Object skirmish_random_object(const Twin *twin, Random *random, uint32_t slot) {
    static const sand_Kind kinds[] = {SAND_KIND_UNIT,     SAND_KIND_UNIT,    SAND_KIND_UNIT,   SAND_KIND_BUILDING,
                                      SAND_KIND_BUILDING, SAND_KIND_SCENERY, SAND_KIND_GROUND, SAND_KIND_EFFECT};
    sand_Object object = sand_default_object();
    object.id = slot + 1;
    object.mesh = twin->meshes[random_below(random, SKIRMISH_MESHES)];
    object.position = random_place(random);
    object.rotation = sand_yaw(random_float(random, 0, 360));
    object.scale = random_vec3(random, 0.6f, 1.6f);
    object.scale.x *= random_one_in(random, 5) ? -1.0f : 1.0f;
    object.scale.y *= random_one_in(random, 8) ? 4.0f : 1.0f;
    object.kind = kinds[random_below(random, SDL_arraysize(kinds))];
    object.player = slot >= SKIRMISH_OBJECTS && random_one_in(random, 2) ? SAND_NO_PLAYER : random_owner(random);
    object.visibility = (sand_Visibility)(random_one_in(random, 4) ? random_below(random, 4) : 0);
    object.footprint = random_one_in(random, 5) ? random_float(random, 0, 3) : SAND_FROM_MESH;
    object.casts_shadow = !random_one_in(random, 8);
    object.tint = random_vec3(random, 0.5f, 1);
    randomize_state(&object, random);
    return object;
}

sand_Light skirmish_random_light(Random *random) {
    sand_Light light = random_local_light(random, SKIRMISH_REACH);
    light.intensity *= 4;
    light.range *= 1.5f;
    light.visibility = (sand_Visibility)(random_one_in(random, 2) ? random_below(random, 4) : 0);
    return light;
}

// Marks it as changed. Editing an empty slot has no effect.
static sand_Object *edit(Skirmish *skirmish, Twin *twin, uint32_t slot) {
    twin->slots[slot].version = ++skirmish->last_version;
    return &twin->slots[slot].object;
}

static sand_Object *edit_object(Skirmish *skirmish, Twin *twin, Random *random) {
    return edit(skirmish, twin, random_below(random, SKIRMISH_OBJECTS));
}

static sand_Object *edit_any(Skirmish *skirmish, Twin *twin, Random *random) {
    return edit(skirmish, twin, random_below(random, SKIRMISH_SLOTS));
}

static void move(Skirmish *skirmish, Twin *twin, Random *random) {
    for (int i = 0; i < 8; i++) {
        sand_Object *object = edit_object(skirmish, twin, random);
        object->position = vec3_add(object->position, random_in_box(random, (Vec3){-2, 0, -2}, (Vec3){2, 0, 2}));
        object->rotation = sand_yaw(random_float(random, 0, 360));
        object->teleported = random_one_in(random, 8);
    }
}

static void jump(Skirmish *skirmish, Twin *twin, Random *random) {
    sand_Object *object = edit_any(skirmish, twin, random);
    object->position = random_place(random);
}

static void spawn(Skirmish *skirmish, Twin *twin, Random *random) {
    for (uint32_t slot = 0; slot < SKIRMISH_SLOTS; slot++) {
        if (twin->slots[slot].object.mesh.generation == 0 && random_one_in(random, 8)) {
            *edit(skirmish, twin, slot) = skirmish_random_object(twin, random, slot);
        }
    }
}

static void destroy(Skirmish *skirmish, Twin *twin, Random *random) {
    edit_any(skirmish, twin, random)->mesh = (sand_Mesh){0};
}

static void reuse_id(Skirmish *skirmish, Twin *twin, Random *random) {
    const uint32_t slot = random_below(random, SKIRMISH_OBJECTS);
    *edit(skirmish, twin, slot) = skirmish_random_object(twin, random, slot);
}

static void capture(Skirmish *skirmish, Twin *twin, Random *random) {
    sand_Object *object = edit_any(skirmish, twin, random);
    object->player = random_owner(random);
}

static void damage(Skirmish *skirmish, Twin *twin, Random *random) {
    randomize_state(edit_any(skirmish, twin, random), random);
}

static sand_Playback random_playback(Random *random) {
    const int32_t clip = (int32_t)random_below(random, 3) - 1;
    const float time = random_float(random, 0.3f, 2);
    return (sand_Playback){clip, time, random_one_in(random, 2)};
}

static void animate(Skirmish *skirmish, Twin *twin, Random *random) {
    for (int i = 0; i < 4; i++) {
        sand_Animation *animation = &edit_any(skirmish, twin, random)->animation;
        animation->leaving = animation->playing;
        animation->playing = random_playback(random);
        animation->fade = random_float(random, -1, 1);
        animation->controls[0] = random_float(random, 0, 360);
    }
}

static void cloak(Skirmish *skirmish, Twin *twin, Random *random) {
    sand_Object *object = edit_any(skirmish, twin, random);
    object->hidden_from = random_below(random, 1u << SKIRMISH_PLAYERS);
}

static void replace_scenery(Skirmish *skirmish, Twin *twin, Random *random) {
    const uint32_t slot = SKIRMISH_OBJECTS + random_below(random, SKIRMISH_SCENERY);
    *edit(skirmish, twin, slot) = skirmish_random_object(twin, random, slot);
}

static void replace_light(Skirmish *skirmish, Twin *twin, Random *random) {
    (void)skirmish;
    const uint32_t index = random_below(random, SKIRMISH_LIGHTS);
    twin->lights[index] = skirmish_random_light(random);
}

static void shuffle(Skirmish *skirmish, Twin *twin, Random *random) {
    (void)skirmish;
    random_shuffle(random, twin->order, SKIRMISH_OBJECTS, sizeof *twin->order);
}

static void move_strangers_sight(Skirmish *skirmish, Twin *twin, Random *random) {
    (void)skirmish;
    twin->strangers_sight = random_below(random, INT32_MAX);
}

// Sharing is not passed on, so not even the viewer's allies' other pacts matter.
static void change_others_alliances(Skirmish *skirmish, Twin *twin, Random *random) {
    sand_Alliances alliances = sand_default_alliances();
    for (int player = 0; player < SKIRMISH_PLAYERS; player++) {
        alliances.friends[player] = random_below(random, 1u << SKIRMISH_PLAYERS);
        alliances.sight_from[player] = random_below(random, 1u << SKIRMISH_PLAYERS);
    }
    alliances.friends[skirmish->viewer] = skirmish->sharers;
    alliances.sight_from[skirmish->viewer] = skirmish->sharers;
    game_set_alliances(&twin->game, alliances);
}

static void ping(Skirmish *skirmish, Twin *twin, Random *random) {
    sand_Ping *ping = &twin->pings[random_below(random, SKIRMISH_PINGS)];
    *ping = sand_default_ping();
    ping->position = random_place(random);
    ping->time = skirmish->tick * SKIRMISH_TICK_SECONDS;
    ping->players = random_below(random, 1u << SKIRMISH_PLAYERS);
}

static void cue_effect(Skirmish *skirmish, Twin *twin, Random *random) {
    assert_true(twin->cue_count < SKIRMISH_CUES);
    TwinCue *entry = &twin->cues[twin->cue_count++];
    *entry = (TwinCue){.effect = random_below(random, SKIRMISH_EFFECTS), .cue = sand_default_cue()};
    entry->cue.time = skirmish->tick * SKIRMISH_TICK_SECONDS - 0.1;
    entry->cue.seed = random_below(random, 1000);
    entry->cue.position = random_place(random);
    entry->cue.position.y = 1;
    entry->cue.target = vec3_add(entry->cue.position, random_in_box(random, (Vec3){-6, 0, -6}, grey(6)));
    entry->cue.hidden_from = random_one_in(random, 4) ? random_below(random, 1u << SKIRMISH_PLAYERS) : 0;
}

const Change skirmish_changes[] = {
    {"move", move, true},
    {"jump", jump, true},
    {"spawn", spawn, true},
    {"destroy", destroy, true},
    {"reuse an id", reuse_id, true},
    {"capture", capture, true},
    {"damage", damage, true},
    {"animate", animate, true},
    {"cloak", cloak, false},
    {"replace scenery", replace_scenery, true},
    {"replace a light", replace_light, true},
    {"shuffle", shuffle, false},
    {"move strangers' sight", move_strangers_sight, false},
    {"change others' alliances", change_others_alliances, false},
    {"ping", ping, false},
    {"cue an effect", cue_effect, true},
};

const uint32_t skirmish_change_count = SDL_arraysize(skirmish_changes);
