#include "frame/objects/impostors.h"

#include "assets/meshes/geometry.h"
#include "base/error.h"
#include "base/jobs.h"

ImpostorRule sand_impostor_rule(const sand_Quality *quality) {
    const float bias = exp2f(-quality->lod_bias);
    return (ImpostorRule){quality->lod && quality->impostor_size > 0.0f, bias / quality->lod_error,
                          bias / float_max(quality->impostor_size, 1e-9f), quality->lod_hysteresis};
}

// How far the object's frozen pose is from the impostor's.
static float pose_error(const Skeleton *skeleton, const Sighting *sighting, float blend) {
    const Motion motion = sand_paced_motion(skeleton, sighting, blend, PACE_FROZEN);
    const Clip *clip = &skeleton->clips.items[motion.clips[PLAYING]];
    float error = motion.times[PLAYING] > 0.0f ? clip->end_stray : clip->start_stray;
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        error = float_max(error, motion.controls[i] != 0 ? skeleton->controls[i].stray : 0.0f);
    }
    return error;
}

bool sand_choose_impostor(const ImpostorRule *rule, const Mesh *mesh, const Sighting *sighting, float blend,
                          float pixel, uint8_t level, uint8_t before) {
    const Impostor *impostor = &mesh->impostor;
    if (before != NO_LEVEL) {
        pixel *= before & IMPOSTOR_BIT ? 1.0f + rule->hysteresis : 1.0f - rule->hysteresis;
    }
    const bool suits = (level & LEVEL_MASK) <= impostor->last_level && pixel >= impostor->cheap_from &&
                       pixel >= impostor->error * rule->per_error &&
                       pixel >= 2.0f * mesh->radius * rule->per_diameter;
    if (sighting->object->player == SAND_NO_PLAYER && impostor->needs_owner) {
        return false;
    }
    if (!suits || !mesh->skeleton.moves) {
        return suits;
    }
    return level >> PACE_SHIFT == PACE_FROZEN &&
           pixel >= pose_error(&mesh->skeleton, sighting, blend) * rule->per_error;
}

// Cofactors take the direction into the mesh's space with no division.
uint32_t sand_facing_card(const Mesh *cards, const Instance *instance, Vantage vantage) {
    const Affine transform = sand_instance_transform(instance);
    const Vec3 away = vantage.perspective ? affine_apply(&transform, box_center(cards->bounds)) : vantage.forward;
    const Vec3 rows[3] = {vec4_xyz(instance->row_x), vec4_xyz(instance->row_y), vec4_xyz(instance->row_z)};
    const Vec3 cofactors[3] = {vec3_cross(rows[1], rows[2]), vec3_cross(rows[2], rows[0]),
                               vec3_cross(rows[0], rows[1])};
    const float sign = instance->look.y & INSTANCE_MIRRORED ? 1.0f : -1.0f;
    return sand_impostor_view(vec3_blend(cofactors, vec3_scale(away, sign))) +
           (vantage.of_sun ? IMPOSTOR_VIEWS : 0);
}

typedef struct Dealing {
    const Deal *deal;
    uint8_t *cards;
    Chunks chunks;
} Dealing;

static void face_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Dealing *dealing = context;
    const Deal *deal = dealing->deal;
    const uint32_t end = sand_chunk_start(dealing->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(dealing->chunks, chunk); i < end; i++) {
        dealing->cards[i] =
            (uint8_t)sand_facing_card(deal->cards, &deal->instances[deal->entries[i]], deal->vantage);
    }
}

sand_Status sand_deal_cards(Dealer *dealer, const Deal *deal, uint32_t counts[IMPOSTOR_CARDS]) {
    TRY(ARRAY_RESIZE(deal->world->memory, &dealer->cards, deal->entry_count));
    TRY(ARRAY_RESIZE(deal->world->memory, &dealer->entries, deal->entry_count));
    Dealing dealing = {deal, dealer->cards.items, sand_chunks(deal->entry_count)};
    sand_run(deal->world->jobs, face_chunk, &dealing, dealing.chunks.chunk_count);

    memset(counts, 0, IMPOSTOR_CARDS * sizeof *counts);
    for (uint32_t i = 0; i < deal->entry_count; i++) {
        counts[dealing.cards[i]]++;
    }
    uint32_t places[IMPOSTOR_CARDS] = {0};
    for (uint32_t card = 1; card < IMPOSTOR_CARDS; card++) {
        places[card] = places[card - 1] + counts[card - 1];
    }
    for (uint32_t i = 0; i < deal->entry_count; i++) {
        dealer->entries.items[places[dealing.cards[i]]++] = deal->entries[i];
    }
    memcpy(deal->entries, dealer->entries.items, ARRAY_BYTES(&dealer->entries));
    return SAND_OK;
}

void sand_dealer_free(Dealer *dealer, Memory *memory) {
    ARRAY_FREE(memory, &dealer->cards);
    ARRAY_FREE(memory, &dealer->entries);
}
