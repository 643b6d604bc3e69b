// Reading animations as clips. The renderer checks their times and values.
#include "import/gltf/skeleton.h"

#include <SDL3/SDL_stdinc.h>

typedef struct ClipReader {
    Rigger *rigger;
    const json_t *samplers;
    ARRAY(sand_Track) tracks;
} ClipReader;

typedef struct Floats {
    const float *items;
    uint64_t count;
} Floats;

static sand_Status decode(Rigger *rigger, const json_t *sampler, const char *key, Shape shape, Floats *floats) {
    uint32_t index;
    const Accessor *accessor;
    TRY(sand_field_required_whole(sampler, key, &index));
    TRY(sand_gltf_plan_accessor(rigger->document, sampler, key, shape, &accessor));
    floats->count = (uint64_t)accessor->count * accessor->width;
    TRY(sand_gltf_count_blends(rigger->document, floats->count));
    if (!rigger->decoded[index]) {
        float *items;
        TRY(sand_gltf_accessor(rigger->document, sampler, key, shape, &accessor));
        TRY(ARENA_NEW(&rigger->model->arena, items, floats->count));
        for (uint32_t i = 0; i < accessor->count; i++) {
            sand_accessor_floats(accessor, i, &items[(size_t)i * accessor->width]);
        }
        rigger->decoded[index] = items;
    }
    floats->items = rigger->decoded[index];
    return SAND_OK;
}

// Sets all but the target and the property. Each value is `width` floats.
static sand_Status read_sampler(Rigger *rigger, const json_t *json, uint32_t width, sand_Track *track) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    static const Shape shapes[] = {SHAPE_VEC3, SHAPE_VEC4, SHAPE_VEC3, SHAPE_SCALAR};
    const char *word = interpolations[0];
    VALID(json_is_object(json), "there is no such sampler");
    TRY(sand_field_string(json, "interpolation", &word));
    track->interpolation = (sand_Interpolation)sand_find_word(word, interpolations, SDL_arraysize(interpolations));
    VALID(track->interpolation <= SAND_KEYS_CUBIC, "the interpolation \"%.32s\" is unknown", word);

    Floats times;
    Floats values;
    TRY(decode(rigger, json, "input", SHAPE_SCALAR, &times));
    TRY(decode(rigger, json, "output", shapes[track->property], &values));
    const uint64_t wanted = times.count * width * (track->interpolation == SAND_KEYS_CUBIC ? 3 : 1);
    VALID(values.count == wanted, "its output has %llu numbers, but its input needs %llu",
          (unsigned long long)values.count, (unsigned long long)wanted);
    track->key_count = (uint32_t)times.count;
    track->times = times.items;
    track->values = values.items;
    return SAND_OK;
}

static sand_Status claim_morphs(Rigger *rigger, RiggedNode *node) {
    sand_SkeletonDesc *skeleton = &rigger->model->skeleton;
    AT_MOST(skeleton->morph_count + node->target_count, SAND_MAX_MORPHS, "animated morph targets");
    node->first_morph = skeleton->morph_count;
    skeleton->morph_count += node->target_count;
    for (uint32_t i = 0; i < node->morphs.count; i++) {
        rigger->morph_weights[node->first_morph + node->morphs.items[i].target] = node->morphs.items[i].weight;
    }
    return SAND_OK;
}

// glTF interleaves the weights of a node's morphs, and a track has one.
static sand_Status add_weight_tracks(ClipReader *reader, RiggedNode *node, const sand_Track *all) {
    Rigger *rigger = reader->rigger;
    TRY(node->first_morph == ABSENT ? claim_morphs(rigger, node) : SAND_OK);
    const size_t count = (size_t)all->key_count * (all->interpolation == SAND_KEYS_CUBIC ? 3 : 1);
    float *values;
    TRY(ARENA_NEW(&rigger->model->arena, values, count * node->target_count));
    for (uint32_t target = 0; target < node->target_count; target++, values += count) {
        for (size_t i = 0; i < count; i++) {
            values[i] = all->values[i * node->target_count + target];
        }
        sand_Track track = *all;
        track.target = node->first_morph + target;
        track.values = values;
        TRY(ARRAY_PUSH(rigger->model->arena.memory, &reader->tracks, track));
    }
    return SAND_OK;
}

static sand_Status read_channel(ClipReader *reader, const json_t *json) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    Rigger *rigger = reader->rigger;
    const json_t *target = NULL;
    const char *path = "";
    uint32_t index = ABSENT;
    TRY(sand_field_object(json, "target", &target));
    TRY(sand_field_string(target, "path", &path));
    TRY(sand_field_whole(target, "node", &index));
    if (index == ABSENT) {
        return SAND_OK; // An extension's, which glTF says to skip.
    }
    const json_t *item;
    TRY(sand_gltf_item(rigger->document, LIST_NODES, index, &item));
    RiggedNode *node = &rigger->nodes[index];
    sand_Track track = {node->joint, .property = (sand_Property)sand_find_word(path, paths, SDL_arraysize(paths))};
    VALID(track.property <= SAND_PROPERTY_WEIGHT, "the path \"%.32s\" is unknown", path);

    const uint32_t widths[] = {3, 4, 3, node->target_count};
    if (widths[track.property] == 0) {
        return SAND_OK; // The scene shows no morphs there.
    }
    uint32_t sampler;
    TRY(sand_field_required_whole(json, "sampler", &sampler));
    TRY_IN(read_sampler(rigger, json_array_get(reader->samplers, sampler), widths[track.property], &track),
           "sampler %u", sampler);
    if (track.property == SAND_PROPERTY_WEIGHT) {
        return add_weight_tracks(reader, node, &track);
    }
    VALID(!rigger->hierarchy->nodes[index].adopted, "it moves node %u, which cannot then be given another parent",
          index);
    node->mover = index;
    return ARRAY_PUSH(rigger->model->arena.memory, &reader->tracks, track);
}

static sand_Status read_clip(ClipReader *reader, uint32_t index, sand_ClipDesc *clip) {
    Rigger *rigger = reader->rigger;
    const json_t *json;
    const json_t *channels = NULL;
    char number[16];
    reader->samplers = NULL;
    reader->tracks.count = 0;
    TRY(sand_gltf_item(rigger->document, LIST_ANIMATIONS, index, &json));
    TRY(sand_gltf_name(rigger, json, SDL_uitoa(index, number, 10), &clip->name));
    TRY(sand_field_array(json, "channels", &channels));
    TRY(sand_field_array(json, "samplers", &reader->samplers));
    for (size_t i = 0; i < json_array_size(channels); i++) {
        TRY_IN(read_channel(reader, json_array_get(channels, i)), "channel %zu", i);
        AT_MOST(reader->tracks.count, 3 * SAND_MAX_JOINTS + SAND_MAX_MORPHS, "channels");
    }
    sand_Track *tracks;
    TRY(ARENA_NEW(&rigger->model->arena, tracks, reader->tracks.count));
    for (size_t i = 0; i < reader->tracks.count; i++) {
        tracks[i] = reader->tracks.items[i];
    }
    clip->tracks = tracks;
    clip->track_count = (uint32_t)reader->tracks.count;
    return SAND_OK;
}

static sand_Status read_clips(ClipReader *reader, uint32_t count) {
    Rigger *rigger = reader->rigger;
    Model *model = rigger->model;
    sand_ClipDesc *clips;
    AT_MOST(count, SAND_MAX_CLIPS, "animations");
    TRY(ARENA_NEW(&model->arena, clips, count));
    TRY(ARENA_NEW_ZEROED(&model->arena, rigger->morph_weights, SAND_MAX_MORPHS));
    TRY(ARENA_NEW_ZEROED(&rigger->document->arena, rigger->decoded, gltf_count(rigger->document, LIST_ACCESSORS)));
    for (uint32_t i = 0; i < count; i++) {
        TRY_IN(read_clip(reader, i, &clips[i]), "animation %u", i);
    }
    model->skeleton.morph_weights = rigger->morph_weights;
    model->skeleton.clips = clips;
    model->skeleton.clip_count = count;
    return SAND_OK;
}

sand_Status sand_gltf_clips(Rigger *rigger) {
    ClipReader reader = {.rigger = rigger};
    const uint32_t count = gltf_count(rigger->document, LIST_ANIMATIONS);
    const sand_Status status = count > 0 ? read_clips(&reader, count) : SAND_OK;
    ARRAY_FREE(rigger->model->arena.memory, &reader.tracks);
    return status;
}
