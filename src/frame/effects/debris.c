// A piece of debris at a moment: a few parabolas, and then rest.
#include "base/rotation.h"
#include "frame/effects/playing.h"

#include "shading/spray.h"

enum { BOUNCES = 3 };

#define SHRINKING 0.25f      // The last share of its life.
#define RESTING_HEIGHT 0.15f // Of its centre, as a share of its size.

typedef struct Hop {
    float height;   // Above the ground.
    float progress; // The seconds in which it would have come as far, and turned as much, at its first speeds.
    float landing;  // How much of its first flight is over.
} Hop;

static Hop hop(const sand_Debris *debris, float height, float rise, float seconds) {
    float impact = sqrtf(rise * rise + 2.0f * debris->gravity * height);
    float flight = (rise + impact) / debris->gravity;
    Hop now = {.landing = seconds < flight ? seconds / flight : 1.0f};
    float pace = 1.0f;
    for (int i = 0; i <= BOUNCES; i++) {
        if (seconds < flight) {
            now.height = height + seconds * (rise - 0.5f * debris->gravity * seconds);
            now.progress += pace * seconds;
            break;
        }
        seconds -= flight;
        now.progress += pace * flight;
        pace *= sqrtf(debris->bounce);
        rise = impact *= debris->bounce;
        height = 0.0f;
        flight = 2.0f * rise / debris->gravity;
    }
    return now;
}

// What the pieces of one cue share.
typedef struct Burst {
    const Playing *playing;
    Vec3 source, axis;
    Vec4 speeds_cosines;
    float phase; // The turns round the axis at which the first leaves.
} Burst;

FN Vec3 first_lane(real3 lanes) {
    return (Vec3){lanes.x[0], lanes.y[0], lanes.z[0]};
}

static float ground_height(const Burst *burst, Vec3 at) {
    const Survey *terrain = burst->playing->sighted->terrain;
    return terrain ? sand_known_height(terrain->known, at) : burst->source.y;
}

static Quat tumble(Dice *dice, float spin, float progress) {
    Vec3 axis;
    axis.x = sand_roll(dice) - 0.5f;
    axis.y = sand_roll(dice) - 0.5f;
    axis.z = sand_roll(dice) - 0.5f;
    const float start = spin > 0.0f ? 360.0f * sand_roll(dice) : 0.0f;
    const float degrees = start + spin * sand_roll_span(dice, (sand_Span){0.3f, 1.0f}) * progress;
    const real sines = sine_of_turns(degrees / 720.0f + (real){0.0f, 0.25f});
    return quat_normalize(vec4_from(vec3_scale(vec3_normalize(axis), sines[0]), sines[1]));
}

static Launch launch_piece(const Burst *burst, uint32_t number, Dice *dice) {
    const sand_Spray *spray = &burst->playing->effect->desc.debris.spray;
    float rolls[4];
    for (int i = 0; i < 4; i++) {
        rolls[i] = sand_roll(dice);
    }
    return launch_spray(xyz(burst->axis), burst->speeds_cosines, spray->offset, spray->radius,
                        wide(burst->phase + 0.618034f * (float)number), make2(rolls[0], rolls[1]),
                        make2(rolls[2], rolls[3]));
}

// False while it has not started, or once it is gone.
static bool place_piece(const Burst *burst, uint32_t number, Object *piece) {
    const Playing *playing = burst->playing;
    const float scale = playing->cue->given.scale;
    const sand_Debris *debris = &playing->effect->desc.debris;
    Dice dice = sand_dice(playing, STREAM_DEBRIS, number);
    const float age = (float)(playing->age - sand_roll_span(&dice, debris->spray.delay));
    const float life = sand_roll_span(&dice, debris->spray.life);
    if (age < 0.0f || age >= life) {
        return false;
    }
    const float shrunk = float_min((1.0f - age / life) / SHRINKING, 1.0f);
    const float size = sand_roll_span(&dice, debris->spray.size) * scale * shrunk;
    const Launch launch = launch_piece(burst, number, &dice);
    const Vec3 velocity = first_lane(scale3(launch.direction, launch.speed));
    const Vec3 start = vec3_add_scaled(burst->source, first_lane(launch.offset), scale);
    const float first_ground = ground_height(burst, start);
    const Hop now = hop(debris, float_max(start.y - first_ground, 0.0f) / scale, velocity.y, age);

    // Its heights count from ground that slides from where it started to where it is, so it lands on any slope.
    piece->position = vec3_add_scaled(start, velocity, scale * now.progress);
    piece->position.y = float_mix(first_ground, ground_height(burst, piece->position), now.landing) +
                        now.height * scale + RESTING_HEIGHT * size;
    piece->rotation = tumble(&dice, debris->spray.spin, now.progress);
    piece->scale = (Vec3){size, size, size};
    return true;
}

uint32_t sand_place_debris(const Playing *playing, const Source *source, Object *pieces) {
    const sand_Cue *cue = &playing->cue->given;
    const sand_Debris *debris = &playing->effect->desc.debris;
    const Vec3 way = vec3_sub(cue->target, cue->position);
    const Vec3 aim = first_lane(path_direction(make4(way.x, way.y, way.z, cue->arc), wide(0.0f)));
    Dice dice = sand_dice(playing, STREAM_DEBRIS, UINT64_MAX);
    const Burst burst = {playing, source->position,
                         debris->spray.aimed ? affine_vector(&source->carrier, aim) : (Vec3){0, 1, 0},
                         sand_speeds_cosines(&debris->spray), sand_roll(&dice)};
    sand_Object model = sand_default_object();
    model.mesh = debris->mesh;
    model.kind = SAND_KIND_EFFECT;
    model.tint = vec3_mul(debris->tint, cue->tint);
    const Object packed = sand_object_pack(playing->world->assets, &model);
    uint32_t count = 0;
    for (uint32_t number = 0; number < debris->spray.count; number++) {
        pieces[count] = packed;
        count += place_piece(&burst, number, &pieces[count]);
    }
    return count;
}
