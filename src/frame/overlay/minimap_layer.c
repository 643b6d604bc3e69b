// The minimap's terrain and resources: an ordinary frame of the scenery that the viewer knows, from straight above
// and without fog. Only directional lights shine on it.
#include "base/error.h"
#include "frame/front_end.h"
#include "frame/light/environment.h"

#include <SDL3/SDL_stdinc.h>

#define LEAST_INTERVAL 0.25

// A layer with much scenery is drawn less often, or one burning tree would cost a whole forest four times a second.
#define MOST_SCENERY_A_SECOND 40000.0

static bool is_in_layer(const Object *object, const Assets *assets) {
    return object->kind != SAND_KIND_UNIT && object->kind != SAND_KIND_EFFECT && !sand_has_icon(object) &&
           sand_has_mesh(object, assets);
}

// Going out of sight changes nothing here, since the fog dims the layer afterwards.
static uint8_t layer_flags(const Object *object) {
    return object->flags & (OBJECT_CASTS_SHADOW | OBJECT_RECEIVES_SHADOW);
}

static uint64_t object_digest(const Object *object) {
    const uint8_t state[8] = {(uint8_t)object->player, object->kind,
                              layer_flags(object),     wear_bits(object->wear) != 0 ? object->seed : 0,
                              object->build_progress,  object->stealth};
    uint64_t digest = 0;
    memcpy(&digest, state, sizeof state);
    digest = sand_digest(sand_digest(digest, 0), sand_place_digest(object));
    return sand_digest(digest, (uint64_t)wear_bits(object->wear) << 32 | object->tint);
}

uint64_t sand_layer_digest(const Object *object, const Assets *assets) {
    return is_in_layer(object, assets) ? object_digest(object) : 0;
}

static uint64_t digest_vector(uint64_t digest, Vec3 vector, float last) {
    return sand_digest_floats(sand_digest_floats(digest, vector.x, vector.y), vector.z, last);
}

// A sum, since the order of lights does not change a picture.
static uint64_t lights_digest(const Sighted *sighted) {
    const sand_Light *sun = sand_shadow_light(sighted);
    uint64_t sum = 0;
    for (size_t i = 0; i < sighted->lights.count; i++) {
        const sand_Light *light = sighted->lights.items[i];
        if (light->kind == SAND_LIGHT_DIRECTIONAL) {
            sum += digest_vector(digest_vector(0, light->color, light->intensity), light->direction,
                                 (float)(light == sun));
        }
    }
    return sum;
}

// One cascade covers the whole map.
static sand_Quality layer_quality(sand_Quality quality) {
    quality.shadow_cascades = SDL_min(quality.shadow_cascades, 1);
    quality.impostor_size = 0.0f;
    quality.shadow_distance = SAND_MAX_COORDINATE;
    quality.samples = 1;
    quality.anisotropy = 1;
    quality.clusters = false; // Its objects are listed anew each time.
    return quality;
}

static Looks layer_looks(const MinimapInput *input) {
    Looks looks = sand_looks(&input->front->look, &input->world->alliances, input->sighted->viewer);
    looks.silhouettes = false;
    return looks;
}

static uint64_t settings_digest(uint64_t digest, const MinimapInput *input) {
    const sand_Battlefield *field = &input->world->grid.field;
    const sand_Look *look = &input->front->look;
    const sand_Quality quality = layer_quality(input->front->quality);
    const Looks looks = layer_looks(input);
    for (int player = 0; player < SAND_MAX_PLAYERS; player++) {
        digest = sand_digest(digest, looks.team_colors[player]);
    }
    digest = sand_digest(sand_digest(digest, sand_ambient_digest(input->world)), quality.minimap_size);
    digest = sand_digest_floats(digest, input->frame->exposure, (float)input->frame->tone_mapper);
    digest = sand_digest_floats(sand_digest_floats(digest, field->min.x, field->min.y), field->max.x, field->max.y);
    digest = sand_digest_floats(digest, look->specular_softness, (float)look->diffuse_bands);
    digest = sand_digest_floats(digest, (float)(quality.shadow_cascades * quality.shadow_size),
                                (float)quality.shadow_filter);
    digest = sand_digest(sand_digest(digest, quality.shadows), input->world->assets->replacements);
    digest = sand_digest_floats(digest, quality.lod ? quality.lod_error : 0.0f, quality.lod_bias);
    digest = sand_digest(digest, sand_ground_digest(input->world, input->sighted));
    return sand_digest(digest, lights_digest(input->sighted));
}

// Lists the layer's objects, at rest, and finds the heights between which they lie.
static sand_Status list_objects(LayerScene *scene, const MinimapInput *input, Interval *heights) {
    const Assets *assets = input->world->assets;
    const Sighted *all = input->sighted;
    Sighted *listed = &scene->view.sighted;
    scene->objects.count = 0;
    *heights = interval_join((Interval){0.0f, 0.0f}, sand_ground_heights(input->world, all));
    for (size_t i = 0; i < all->fixtures.count; i++) {
        if (is_in_layer(all->fixtures.items[i].object, assets)) {
            Object object = *all->fixtures.items[i].object;
            object.flags = layer_flags(&object);
            object.motion = (Motion){0};
            object.sway = object.vanish_size = 0;
            TRY(ARRAY_PUSH(assets->memory, &scene->objects, object));
            const Mesh *mesh = &assets->meshes.items[object.mesh.index];
            const float reach =
                (vec3_length(box_center(mesh->bounds)) + mesh->radius) * vec3_largest(vec3_abs(object.scale));
            *heights = interval_join(*heights, (Interval){object.position.y - reach, object.position.y + reach});
        }
    }
    listed->fixtures.count = listed->order.count = 0;
    TRY(ARRAY_RESERVE(assets->memory, &listed->fixtures, scene->objects.count));
    TRY(ARRAY_RESERVE(assets->memory, &listed->order, scene->objects.count));
    for (size_t i = 0; i < scene->objects.count; i++) {
        sand_sighted_append(listed, (Sighting){i, &scene->objects.items[i], NULL});
    }
    listed->terrain = all->terrain;
    listed->serial++;
    return SAND_OK;
}

static sand_Status list_lights(Sighted *listed, const MinimapInput *input) {
    listed->lights.count = 0;
    for (size_t i = 0; i < input->sighted->lights.count; i++) {
        if (input->sighted->lights.items[i]->kind == SAND_LIGHT_DIRECTIONAL) {
            TRY(ARRAY_PUSH(input->world->memory, &listed->lights, input->sighted->lights.items[i]));
        }
    }
    return SAND_OK;
}

// Texels are square, so the shorter side may reach a little past the battlefield. Filtering needs two of them.
static void fit_layer(MinimapLayer *layer, Vec2 extent, uint32_t size) {
    layer->texel_size = float_max(extent.x, extent.y) / (float)size;
    layer->width = (uint32_t)float_clamp(ceilf(extent.x / layer->texel_size), 2.0f, (float)size);
    layer->height = (uint32_t)float_clamp(ceilf(extent.y / layer->texel_size), 2.0f, (float)size);
}

static sand_Camera overhead_camera(const sand_Battlefield *field, const MinimapLayer *layer, Interval heights) {
    const float limit = 0.25f * SAND_MAX_COORDINATE;
    const Vec3 middle = {0.5f * (field->min.x + field->max.x), float_max(heights.low, -limit) - 1.0f,
                         0.5f * (field->min.y + field->max.y)};
    const float top = float_min(heights.high, limit) + 1.0f;
    return (sand_Camera){
        .projection = SAND_ORTHOGRAPHIC,
        .eye = {middle.x, top, middle.z},
        .target = middle,
        .up = {0, 0, -1},
        .height = float_clamp((float)layer->height * layer->texel_size, 1e-9f, SAND_MAX_COORDINATE),
        .far_plane = top - middle.y,
    };
}

static sand_Status describe_layer(MinimapLayer *layer, const MinimapInput *input) {
    LayerScene *scene = &input->front->layer_scene;
    const sand_Battlefield *field = &input->world->grid.field;
    const sand_Quality quality = layer_quality(input->front->quality);
    Interval heights;
    TRY(list_objects(scene, input, &heights));
    TRY(list_lights(&scene->view.sighted, input));
    fit_layer(layer, sand_field_extent(field), quality.minimap_size);

    sand_Frame frame = *input->frame;
    frame.camera = overhead_camera(field, layer, heights);
    frame.transparent = false;
    frame.time = 0.0; // Its water is still.
    TRY(sand_lens_init(&scene->view.lens, &frame.camera, layer->width, layer->height));
    scene->view.scene_lens = scene->view.lens;
    scene->view.looks = layer_looks(input);
    sand_levels_forget(&scene->view.levels);
    sand_ground_forget(&scene->view.ground);
    return sand_describe_scene(&scene->view, input->world, &input->front->look, &quality, &frame, &scene->packet);
}

sand_Status sand_layer_follow(Minimap *minimap, const MinimapInput *input, Moment moment,
                              const FramePacket **source) {
    MinimapLayer *layer = &minimap->layer;
    const uint64_t digest = settings_digest(minimap->digests.whole.layer, input);
    const double interval = fmax(LEAST_INTERVAL, (double)input->sighted->scenery_count / MOST_SCENERY_A_SECOND);
    const sand_Skip *skip = input->front->skip;
    const bool due = moment.settled || moment.time >= layer->time + interval || (layer->owed && !skip) ||
                     (moment.paused && digest != minimap->last_layer_digest);
    minimap->last_layer_digest = digest;
    if (layer->kept && (digest == layer->digest || !due)) {
        layer->time = moment.settled ? moment.time : layer->time;
    } else {
        *layer = (MinimapLayer){.kept = true, .owed = true, .digest = digest, .time = moment.time};
    }
    // A skipped frame draws only a layer that may still be in use when pictures resume.
    if (!layer->owed || digest != layer->digest || (skip && skip->resume_time > moment.time + 2.0 * interval)) {
        return SAND_OK;
    }
    layer->kept = layer->owed = false;
    TRY(describe_layer(layer, input));
    input->front->layer_scene.layer = layer;
    *source = &input->front->layer_scene.packet;
    return SAND_OK;
}
