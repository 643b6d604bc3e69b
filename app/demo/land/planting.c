#include "demo/land/planting.h"

#include "demo/land/geography.h"
#include "support/noise.h"

enum { CRYSTALS_PER_FIELD = 13 };

// Metres.
#define FIELD_SPACING 110.0f // Along a road.
#define SMALLEST_PLOT 2.2f   // Holds one plant or rock at the most.
#define LOWEST_ROOT (WATER_LEVEL + 0.1f)

// At size 1, in metres: how far each kind blocks the way, and how far it wears the ground, and how much.
static const struct {
    float blocks, wears, wear;
} footprints[] = {
    [PROP_PINE] = {1.6f, 3, 0.6f},    [PROP_BROADLEAF] = {1.6f, 2.4f, 0.45f},
    [PROP_ROCK] = {1.2f, 3, 0.8f},    [PROP_CRYSTAL] = {0.8f, 4.2f, 1},
    [PROP_BUSH] = {0, 0, 0},          [PROP_GRASS] = {0, 0, 0},
    [PROP_CRAG] = {1.6f, 4.4f, 0.9f},
};

static void add_prop(Land *land, Prop prop) {
    const float blocks = footprints[prop.kind].blocks * prop.size;
    const float wears = footprints[prop.kind].wears * prop.size;
    const uint32_t first = land_sample(land, prop.position.x - wears, prop.position.z - wears);
    const uint32_t last = land_sample(land, prop.position.x + wears, prop.position.z + wears);
    for (uint32_t row = first / land->columns; wears > 0 && row <= last / land->columns; row++) {
        for (uint32_t column = first % land->columns; column <= last % land->columns; column++) {
            const uint32_t sample = row * land->columns + column;
            const Vec3 at = sample_position(land, sample);
            const float distance = distance_from_site((Site){prop.position, 0}, at.x, at.z);
            const uint8_t wear = (uint8_t)(255 * footprints[prop.kind].wear * smoothstep(wears, 0, distance));
            land->wear[sample] = SDL_max(land->wear[sample], wear);
            land->walkable[sample] &= distance > blocks;
        }
    }
    land->walkable[land_sample(land, prop.position.x, prop.position.z)] &= blocks == 0;
    LIST_PUSH(&land->props, prop);
}

// The place of a seed in a sunflower's head, which fills the site evenly.
static Vec3 crystal_place(const Land *land, Site field, uint32_t index) {
    const float reach = (field.radius - 1.5f) * sqrtf((float)index / (CRYSTALS_PER_FIELD - 1));
    const Vec3 place = add(field.center, turn_y((Vec3){0, 0, reach}, 2.4f * (float)index + field.center.x));
    return (Vec3){place.x, land_height(land, place.x, place.z), place.z};
}

static bool field_fits(const Land *land, Site field) {
    bool fits = find_region(land, field.center.x, field.center.z).room > field.radius;
    for (uint32_t i = 0; fits && i < CRYSTALS_PER_FIELD; i++) {
        const Vec3 place = crystal_place(land, field, i);
        fits = land_is_walkable(land, place.x, place.z) && place.y > LOWEST_ROOT;
    }
    return fits;
}

// Beside the roads, so that no forest can shut them in.
static void find_crystal_fields(Land *land) {
    const uint32_t count = (uint32_t)(2 * land->half_field.x / FIELD_SPACING) + 1;
    for (uint32_t i = 0; i < count * land->road_count; i++) {
        const uint32_t seed = hash(land->seed + 4, i);
        const float along = ((float)(i % count) + random_between(seed, 0, 0.2f, 0.8f)) / (float)count;
        const float x = mix(-land->half_field.x, land->half_field.x, along);
        const float z =
            land_road(land, i / count, x) + (seed & 1 ? 1.0f : -1.0f) * (land->road_clearance + FIELD_RADIUS + 1);
        const Site field = {{x, 0, z}, FIELD_RADIUS};
        if (field_fits(land, field)) {
            LIST_PUSH(&land->crystal_fields, field);
        }
    }
}

static void plant_crystals(Land *land, Site *field) {
    field->center.y = land_height(land, field->center.x, field->center.z);
    for (uint32_t i = 0; i < CRYSTALS_PER_FIELD; i++) {
        const uint32_t seed = hash(land->seed + 5, land->props.count);
        const float size =
            mix(1.45f, 0.7f, sqrtf((float)i / CRYSTALS_PER_FIELD)) * random_between(seed, 0, 0.85f, 1.15f);
        add_prop(land, (Prop){PROP_CRYSTAL, crystal_place(land, *field, i), size, seed});
    }
}

static bool near_crystals(const Land *land, Vec3 at) {
    bool near = false;
    for (uint32_t i = 0; !near && i < land->crystal_fields.count; i++) {
        near = distance_from_site(land->crystal_fields.items[i], at.x, at.z) < 3;
    }
    return near;
}

static Vec3 gradient(const Land *land, Vec3 at) {
    return (Vec3){land_height(land, at.x + 0.5f, at.z) - land_height(land, at.x - 0.5f, at.z), 0,
                  land_height(land, at.x, at.z + 0.5f) - land_height(land, at.x, at.z - 0.5f)};
}

static Prop grown(Prop prop, PropKind kind, float smallest, float largest) {
    prop.kind = kind;
    prop.size = random_between(prop.seed, 3, smallest, largest);
    return prop;
}

// Of size 0 where nothing does. Woods thin out through bushes into grass, and crags break up the cliffs.
static Prop what_grows(const Land *land, Prop prop) {
    const Vec3 at = prop.position;
    const Region region = find_region(land, at.x, at.z);
    const float chance = random_between(prop.seed, 2, 0, 1);
    const Vec3 uphill = gradient(land, at);
    if (length(uphill) > 0.75f) {
        const float past_foot = region.mesa - (region.mesa > TERRACE_DEPTH / 2 ? TERRACE_DEPTH : 0);
        prop.position = add(at, scale(normalize(uphill), clamp(CLIFF_DEPTH / 2 - past_foot, -1, 1)));
        prop.position.y = land_height(land, prop.position.x, prop.position.z);
        return grown(prop, PROP_CRAG, 0.8f, 1.12f);
    }
    const float beach = smoothstep(-6, -3, region.lake);
    const float scree = smoothstep(5, 2, fabsf(region.mesa - 1));
    if (region.room > 2 + land->cell && !near_crystals(land, at)) {
        if (chance < (0.005f + 0.6f * smoothstep(-1, 3, region.woods)) * (1 - beach)) {
            const bool pine = patches(land->seed + 6, at.x, at.z, 24) + 0.4f * chance + 0.02f * at.y > 0.6f;
            const float height = mix(0.75f, 1, smoothstep(0, 7, region.woods));
            return grown(prop, pine ? PROP_PINE : PROP_BROADLEAF, 0.75f * height, 1.2f * height);
        }
        if (chance > 0.992f - 0.2f * scree - 0.05f * beach) {
            return grown(prop, PROP_ROCK, 0.3f, 0.9f);
        }
    }
    const float fringe = fmaxf(smoothstep(5, 0, fabsf(region.woods)), 0.7f * scree);
    const float undergrowth = random_between(prop.seed, 4, 0, 1);
    if (region.room > 0 && undergrowth < (0.006f + 0.5f * fringe) * (1 - beach)) {
        return grown(prop, PROP_BUSH, 0.8f, 1.4f);
    }
    const float meadow = smoothstep(0.45f, 0.65f, patches(land->seed + 7, at.x, at.z, 11));
    const bool in_base = distance_from_site(land->bases[at.x > 0], at.x, at.z) < 0;
    const float lushness =
        (0.08f + 0.7f * fmaxf(meadow, fmaxf(fringe, beach))) * smoothstep(0.6f, 0.3f, region.wear);
    return !in_base && region.woods < 3 && 1 - undergrowth < lushness ? grown(prop, PROP_GRASS, 0.7f, 1.3f) : prop;
}

void plant_land(Land *land) {
    find_crystal_fields(land);
    for (uint32_t i = 0; i < land->crystal_fields.count; i++) {
        plant_crystals(land, &land->crystal_fields.items[i]);
    }
    const float plot = fmaxf(SMALLEST_PLOT, 1.8f * land->cell);
    const uint32_t columns = (uint32_t)(2 * land->half_size.x / plot) - 1;
    const uint32_t rows = (uint32_t)(2 * land->half_size.y / plot) - 1;
    for (uint32_t row = 1; row < rows; row++) {
        for (uint32_t column = 1; column < columns; column++) {
            const uint32_t seed = hash(land->seed + 8, row * columns + column);
            const float x = ((float)column + random_between(seed, 0, 0.1f, 0.9f)) * plot - land->half_size.x;
            const float z = ((float)row + random_between(seed, 1, 0.1f, 0.9f)) * plot - land->half_size.y;
            const Prop prop = what_grows(land, (Prop){.position = {x, land_height(land, x, z), z}, .seed = seed});
            if (prop.size > 0 && prop.position.y > LOWEST_ROOT) {
                add_prop(land, prop);
            }
        }
    }
}
