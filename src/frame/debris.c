// A piece of debris at a moment: a few parabolas, and then rest.
#include "base/rotation.h"
#include "frame/spray.h"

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

static float ground_height(const Playing *playing, const Source *source, Vec3 at) {
    sand_TerrainPoint point = {.position = source->position};
    if (playing->sighted->terrain) {
        sand_terrain_find_place(&playing->world->terrain, playing->sighted->viewer, (Vec2){at.x, at.z}, &point);
    }
    return point.position.y;
}

static Quat tumble(Dice *dice, float spin, float progress) {
    Vec3 axis;
    axis.x = sand_roll(dice) - 0.5f;
    axis.y = sand_roll(dice) - 0.5f;
    axis.z = sand_roll(dice) - 0.5f;
    const float start = spin > 0.0f ? 360.0f * sand_roll(dice) : 0.0f;
    const float half_angle =
        0.5f * radians(start + spin * sand_roll_span(dice, (sand_Span){0.3f, 1.0f}) * progress);
    return quat_normalize(vec4_from(vec3_scale(vec3_normalize(axis), sinf(half_angle)), cosf(half_angle)));
}

bool sand_place_debris(const Playing *playing, const Cone *cone, const Source *source, uint32_t number,
                       sand_Object *piece) {
    const sand_Cue *cue = &playing->cue->given;
    const sand_Debris *debris = &playing->effect->desc.debris;
    Dice dice = sand_dice(playing, STREAM_DEBRIS, number);
    const float age = (float)(playing->age - sand_roll_span(&dice, debris->spray.delay));
    const float life = sand_roll_span(&dice, debris->spray.life);
    if (age < 0.0f || age >= life) {
        return false;
    }
    const float shrunk = float_min((1.0f - age / life) / SHRINKING, 1.0f);
    const float size = sand_roll_span(&dice, debris->spray.size) * cue->scale * shrunk;
    const Launch launch = sand_spray_launch(&debris->spray, cone, source, number, &dice);
    const Vec3 start = vec3_add_scaled(source->position, launch.offset, cue->scale);
    const float first_ground = ground_height(playing, source, start);
    const Hop now =
        hop(debris, float_max(start.y - first_ground, 0.0f) / cue->scale, launch.direction.y * launch.speed, age);

    // Its heights count from ground that slides from where it started to where it is, so it lands on any slope.
    Vec3 position = vec3_add_scaled(start, launch.direction, launch.speed * cue->scale * now.progress);
    position.y = float_mix(first_ground, ground_height(playing, source, position), now.landing) +
                 now.height * cue->scale + RESTING_HEIGHT * size;
    *piece = sand_default_object();
    piece->mesh = debris->mesh;
    piece->kind = SAND_KIND_EFFECT;
    piece->position = position;
    piece->rotation = tumble(&dice, debris->spray.spin, now.progress);
    piece->scale = (Vec3){size, size, size};
    piece->tint = vec3_mul(debris->tint, cue->tint);
    return true;
}
