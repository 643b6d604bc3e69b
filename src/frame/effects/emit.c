#include "frame/effects/emit.h"

#include "base/lanes.h"

#define Layer const Emitting *
#define LAYER_TABLE(layer, name) ((layer)->name)
#include "shading/puffs.h"

// Particles that wait for a full register. Most jets have fewer.
typedef struct Queue {
    int32_t jets[2 * LANES], numbers[2 * LANES];
    int32_t count;
} Queue;

FN real4 pack_spots(const Puff *puff) {
    const real4 bounds = puff->bounds;
    const float cell = 1.0f / PARTICLE_CELL_SIZE;
    return (real4){as_real(to_whole(bounds.x * cell) | to_whole(bounds.y * cell) << 16),
                   as_real(to_whole(-floor(-bounds.z * cell)) | to_whole(-floor(-bounds.w * cell)) << 16),
                   puff->place.z, (bounds.z - bounds.x) * (bounds.w - bounds.y)};
}

static void drain(Emitting *emitting, const EmitterRecord *emitter, Queue *queue) {
    const mask active = lane_numbers() < queue->count;
    const Puff puff =
        find_puff(emitting, emitting->lens, *emitter, fill_idle_lanes(load_whole(queue->jets), active),
                  fill_idle_lanes(load_whole(queue->numbers), active));
    const whole4 image = wide_words(emitter->image);
    const Quads members[] = {
        split_lanes(puff.place),
        split_lanes(puff.axes),
        split_lanes(puff.frame),
        split_lanes(puff.next),
        split_lanes(puff.color),
        split_lanes(puff.glow),
        split_lanes(puff.light),
        split_lanes((real4){as_real(image.x), as_real(puff.mip), as_real(image.z), as_real(image.w)})};
    _Static_assert(sizeof members / LANES == sizeof(Particle), "these are a particle's members, in order");
    const Quads spots = split_lanes(pack_spots(&puff));

    uint32_t count = emitting->next;
    for (uint32_t lanes = lanes_bits(both(puff.shows, active)); lanes != 0; lanes &= lanes - 1, count++) {
        const uint32_t lane = (uint32_t)lowest_bit(lanes);
        float4 *particle = &emitting->particles[count].place;
        UNROLLED for (size_t member = 0; member < sizeof members / sizeof *members; member++) {
            memcpy((char *)particle + member * sizeof(quad), lane_quad(&members[member], lane), sizeof(quad));
        }
        memcpy(&emitting->spots[count], lane_quad(&spots, lane), sizeof(Spot));
        Range *shown = &emitting->shown[queue->jets[lane]];
        shown->first = count - shown->count++;
    }
    emitting->next = count;
    queue->count -= LANES;
    store_whole(queue->jets, load_whole(queue->jets + LANES));
    store_whole(queue->numbers, load_whole(queue->numbers + LANES));
}

void FOR_THIS_WIDTH(sand_emit)(Emitting *emitting, const EmitterRecord *emitter, const SortItem *jets,
                               size_t count) {
    Queue queue = {0};
    for (size_t i = 0; i < count; i++) {
        const int32_t particles = emitting->jets[jets[i].value].seed_knot_count_emitter.z;
        for (int32_t first = 0; first < particles; first += LANES) {
            store_whole(&queue.jets[queue.count], wide_whole((int32_t)jets[i].value));
            store_whole(&queue.numbers[queue.count], first + lane_numbers());
            queue.count += particles - first < LANES ? particles - first : LANES;
            if (queue.count >= LANES) {
                drain(emitting, emitter, &queue);
            }
        }
    }
    if (queue.count > 0) {
        drain(emitting, emitter, &queue);
    }
}
