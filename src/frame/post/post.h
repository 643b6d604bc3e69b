// Post-processing: what the host has set, and the passes and constants that it makes of a frame.
#pragma once

#include "frame/packet.h"

#include <sandtable/frame.h>
#include <sandtable/renderer.h>

typedef struct RankedVolume {
    sand_PostVolume volume;
    uint32_t order; // In which it was given.
} RankedVolume;

// Zeroed is empty.
typedef struct Post {
    ARRAY(RankedVolume) volumes; // In the order in which they apply.
    const sand_PassCode *effects[SAND_MAX_POST_EFFECTS];
    uint32_t effect_count;
} Post;

// In volumes.c.
sand_Status sand_post_set_volumes(Post *post, Memory *memory, const sand_PostVolume *volumes, uint32_t count);

// Only the categories' values mean anything in the result.
sand_PostVolume sand_post_blend_volumes(const Post *post, Vec3 eye);

// In post.c.
sand_Status sand_check_post_effects(const Post *post, const sand_Frame *frame);

// Carries on from the packet's passes so far, and their picture.
void sand_post_describe(const Post *post, const sand_PostVolume *blended, const sand_Quality *quality,
                        const sand_Frame *frame, FramePacket *packet);
