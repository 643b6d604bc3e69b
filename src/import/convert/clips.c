#include "import/convert/writer.h"

#include <SDL3/SDL_stdinc.h>

typedef struct ClipWriter {
    Writer *writer;
    json_t *json;
    double ticks_a_second;
    double first_tick; // 0, unless there are keys before that.
} ClipWriter;

// Each kind of key starts with its time.
typedef struct Keys {
    const void *items;
    size_t item_size;
    uint32_t count;
} Keys;

#define KEYS(items, count) ((Keys){items, sizeof *(items), count})

static double tick_of(Keys keys, uint32_t index) {
    return *(const double *)((const char *)keys.items + index * keys.item_size);
}

// Points `values` at room for `count` values of `width` floats for each key.
static sand_Status add_channel(const ClipWriter *clip, uint32_t node, const char *path, Keys keys, uint32_t width,
                               uint32_t count, void **values) {
    json_t *sampler = json_object();
    uint32_t index;
    void *times;
    TRY(sand_append(clip->json, "samplers", sampler, &index));
    TRY(sand_append(clip->json, "channels",
                    json_pack("{sis{siss}}", "sampler", (int)index, "target", "node", (int)node, "path", path),
                    NULL));
    TRY(sand_add_accessor(clip->writer, sampler, "input", COMPONENT_F32, 1, keys.count, &times));
    float time = 0.0f;
    for (uint32_t i = 0; i < keys.count; i++) {
        time = fmaxf(time, (float)((tick_of(keys, i) - clip->first_tick) / clip->ticks_a_second));
        ((float *)times)[i] = time;
    }
    return sand_add_accessor(clip->writer, sampler, "output", COMPONENT_F32, width, (size_t)keys.count * count,
                             values);
}

static sand_Status write_vectors(const ClipWriter *clip, uint32_t node, const char *path,
                                 const struct aiVectorKey *keys, uint32_t count) {
    void *values = NULL;
    TRY(count > 0 ? add_channel(clip, node, path, KEYS(keys, count), 3, 1, &values) : SAND_OK);
    for (uint32_t i = 0; i < count; i++) {
        ((Vec3 *)values)[i] = (Vec3){keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z};
    }
    return SAND_OK;
}

static sand_Status write_motion(const ClipWriter *clip, const struct aiNodeAnim *motion) {
    const uint32_t node = find_node(clip->writer, motion->mNodeName.data);
    if (node == ABSENT) {
        return SAND_OK;
    }
    TRY(write_vectors(clip, node + 1, "translation", motion->mPositionKeys, motion->mNumPositionKeys));
    TRY(write_vectors(clip, node + 1, "scale", motion->mScalingKeys, motion->mNumScalingKeys));
    const Keys keys = KEYS(motion->mRotationKeys, motion->mNumRotationKeys);
    void *values = NULL;
    TRY(keys.count > 0 ? add_channel(clip, node + 1, "rotation", keys, 4, 1, &values) : SAND_OK);
    for (uint32_t i = 0; i < keys.count; i++) {
        const struct aiQuaternion q = motion->mRotationKeys[i].mValue;
        ((Vec4 *)values)[i] = (Vec4){q.x, q.y, q.z, q.w};
    }
    return SAND_OK;
}

// A key need not name every target. The others stay as they were.
static sand_Status write_weights(const ClipWriter *clip, uint32_t node, uint32_t target_count,
                                 const struct aiMeshMorphAnim *morph) {
    void *values;
    TRY(add_channel(clip, node, "weights", KEYS(morph->mKeys, morph->mNumKeys), 1, target_count, &values));
    float *weights = values;
    for (uint32_t i = 0; i < morph->mNumKeys; i++, weights += target_count) {
        const struct aiMeshMorphKey *key = &morph->mKeys[i];
        if (i > 0) {
            memcpy(weights, weights - target_count, target_count * sizeof *weights);
        }
        for (uint32_t k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] < target_count) {
                weights[key->mValues[k]] = (float)key->mWeights[k];
            }
        }
    }
    return SAND_OK;
}

// Its name is its node's, which the FBX reader may follow with "*" and a number.
static sand_Status write_morph(const ClipWriter *clip, const struct aiMeshMorphAnim *morph) {
    const Writer *writer = clip->writer;
    struct aiString name = morph->mName;
    char *star = strrchr(name.data, '*');
    if (star && find_node(writer, name.data) == ABSENT) {
        *star = '\0';
    }
    const uint32_t index = find_node(writer, name.data);
    if (index == ABSENT || morph->mNumKeys == 0) {
        return SAND_OK;
    }
    const WrittenNode *node = &writer->nodes.items[index];
    for (uint32_t i = 0; i < node->source->mNumMeshes; i++) {
        const uint32_t count = writer->scene->mMeshes[node->source->mMeshes[i]]->mNumAnimMeshes;
        TRY(count > 0 ? write_weights(clip, node->first_holder + i, count, morph) : SAND_OK);
    }
    return SAND_OK;
}

static double earlier(double tick, Keys keys) {
    return keys.count > 0 ? fmin(tick, tick_of(keys, 0)) : tick;
}

static sand_Status write_clip(Writer *writer, const struct aiAnimation *animation) {
    // Assimp's default for a file that has no rate.
    ClipWriter clip = {writer, json_pack("{so}", "name", sand_name_string(animation->mName.data)),
                       animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25, 0};
    TRY(sand_append(writer->root, "animations", clip.json, NULL));
    for (uint32_t i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *motion = animation->mChannels[i];
        clip.first_tick = earlier(clip.first_tick, KEYS(motion->mPositionKeys, motion->mNumPositionKeys));
        clip.first_tick = earlier(clip.first_tick, KEYS(motion->mRotationKeys, motion->mNumRotationKeys));
        clip.first_tick = earlier(clip.first_tick, KEYS(motion->mScalingKeys, motion->mNumScalingKeys));
    }
    for (uint32_t i = 0; i < animation->mNumChannels; i++) {
        TRY(write_motion(&clip, animation->mChannels[i]));
    }
    for (uint32_t i = 0; i < animation->mNumMorphMeshChannels; i++) {
        TRY(write_morph(&clip, animation->mMorphMeshChannels[i]));
    }
    return SAND_OK;
}

sand_Status sand_write_clips(Writer *writer) {
    for (uint32_t i = 0; i < writer->scene->mNumAnimations; i++) {
        TRY(write_clip(writer, writer->scene->mAnimations[i]));
    }
    return SAND_OK;
}
