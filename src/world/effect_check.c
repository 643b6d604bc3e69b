// The defaults and the limits of an effect's description.
#include "assets/ownership.h"
#include "base/error.h"
#include "world/effects.h"

#define MOST 10000.0f

#define REQUIRE_AMOUNT(owner, member)                                                                              \
    REQUIRE(float_within((owner)->member, 0.0f, MOST), #member " must be from 0 to 10000")
#define REQUIRE_SHARE(owner, member)                                                                               \
    REQUIRE(float_within((owner)->member, 0.0f, 1.0f), #member " must be from 0 to 1")
#define REQUIRE_SPAN(span, least, most)                                                                            \
    REQUIRE(spray->span.low >= (least) && float_within(spray->span.high, spray->span.low, most),                   \
            #span " must rise, from %g to %g at the most", least, most)

static sand_Spray default_spray(void) {
    return (sand_Spray){.life = {1, 1}, .size = {1, 1}, .angle = {0, 180}};
}

sand_Emitter sand_default_emitter(void) {
    return (sand_Emitter){
        .flipbook = sand_preset_flipbook(SAND_FLIPBOOK_GLOW),
        .spray = default_spray(),
        .softness = 0.5f,
        .keys = {{.size = 1.0f, .alpha = 1.0f, .color = {1, 1, 1}}},
        .key_count = 1,
    };
}

sand_EffectDesc sand_default_effect(void) {
    sand_EffectDesc desc = {
        .debris = {.spray = default_spray(), .tint = {1, 1, 1}, .bounce = 0.3f, .gravity = 18.0f},
        .light.range = 10.0f,
        .importance = 1.0f,
    };
    for (int i = 0; i < SAND_MAX_EMITTERS; i++) {
        desc.emitters[i] = sand_default_emitter();
    }
    return desc;
}

static sand_Status check_spray(const sand_Spray *spray, float rate) {
    REQUIRE_SPAN(delay, 0.0f, MOST);
    REQUIRE_SPAN(life, 1e-6f, MOST);
    REQUIRE_SPAN(size, 0.0f, MOST);
    REQUIRE_SPAN(angle, 0.0f, 180.0f);
    REQUIRE_SPAN(speed, 0.0f, MOST);
    REQUIRE_AMOUNT(spray, offset);
    REQUIRE_AMOUNT(spray, radius);
    REQUIRE_AMOUNT(spray, spin);
    const float most = (float)spray->count + rate * (spray->delay.high + spray->life.high);
    return most <= SAND_MAX_SPRAY
               ? SAND_OK
               : FAIL(SAND_ERROR_LIMIT, "%.0f at a time are more than %d", (double)most, SAND_MAX_SPRAY);
}

static sand_Status check_flipbook(const Assets *assets, const sand_Flipbook *book) {
    TRY(HANDLE_NULL(book->texture) ? SAND_OK : CHECK_HANDLE(&assets->texture_handles, "texture", book->texture));
    REQUIRE(book->columns >= 1 && book->columns <= 256 && book->rows >= 1 && book->rows <= 256,
            "a flipbook's columns and rows must be from 1 to 256");
    REQUIRE(book->count >= 1 && (uint64_t)book->first + book->count <= (uint64_t)book->columns * book->rows,
            "a flipbook must play at least one frame, and none beyond its grid");
    REQUIRE_AMOUNT(book, rate);
    return SAND_OK;
}

static sand_Status check_key(const sand_Key *key, float least_at) {
    REQUIRE(float_within(key->at, least_at, 1.0f), "keys must be at rising shares, from 0 to 1");
    REQUIRE_AMOUNT(key, size);
    REQUIRE_SHARE(key, alpha);
    REQUIRE(vec3_within(key->color, 0.0f, 1.0f), "color must be from 0 to 1");
    REQUIRE(vec3_within(key->glow, 0.0f, MAX_RADIANCE), "glow must be from 0 to 65504");
    return SAND_OK;
}

static sand_Status check_emitter(const Assets *assets, const sand_Emitter *emitter) {
    TRY(check_flipbook(assets, &emitter->flipbook));
    REQUIRE((unsigned)emitter->anchor <= SAND_ANCHOR_BEAM, "its anchor is unknown");
    REQUIRE_AMOUNT(emitter, rate);
    REQUIRE_AMOUNT(emitter, drag);
    REQUIRE_AMOUNT(emitter, length);
    REQUIRE_AMOUNT(emitter, softness);
    REQUIRE(vec3_within(emitter->acceleration, -MOST, MOST), "acceleration must be from -10000 to 10000");
    REQUIRE(emitter->anchor != SAND_ANCHOR_BEAM || emitter->length > 0.0f, "a beam needs a length");
    REQUIRE(!sand_emitter_rides(emitter) || emitter->rate == 0.0f, "a head or a beam cannot have a rate");
    TRY(check_spray(&emitter->spray, emitter->rate));
    REQUIRE(emitter->key_count >= 1 && emitter->key_count <= SAND_MAX_KEYS, "key_count must be from 1 to %d",
            SAND_MAX_KEYS);
    for (uint32_t i = 0; i < emitter->key_count; i++) {
        TRY(check_key(&emitter->keys[i], i > 0 ? emitter->keys[i - 1].at : 0.0f));
    }
    return SAND_OK;
}

static sand_Status check_debris(const Assets *assets, const sand_Debris *debris) {
    if (!HANDLE_NULL(debris->mesh)) {
        TRY(CHECK_HANDLE(&assets->mesh_handles, "mesh", debris->mesh));
        REQUIRE(!assets->meshes.items[debris->mesh.index].skeleton.moves, "its mesh has moving parts");
    }
    REQUIRE(vec3_within(debris->tint, 0.0f, 1.0f), "tint must be from 0 to 1");
    REQUIRE_SHARE(debris, bounce);
    REQUIRE(float_within(debris->gravity, 1e-6f, MOST), "gravity must be above 0 and at most 10000");
    return check_spray(&debris->spray, 0.0f);
}

static sand_Status check_light(const sand_EffectLight *light) {
    REQUIRE(vec3_within(light->color, 0.0f, 1e9f), "color must be from 0 to 1e9");
    REQUIRE(float_within(light->range, 1e-3f, MOST), "range must be from 0.001 to 10000");
    REQUIRE_AMOUNT(light, height);
    REQUIRE_AMOUNT(light, seconds);
    REQUIRE_SHARE(light, flicker);
    return SAND_OK;
}

static sand_Status blame(sand_Status status, const char *part) {
    return status == SAND_OK ? SAND_OK : FAIL(status, "%s: %s", part, sand_error_message());
}

sand_Status sand_check_effect(const Assets *assets, const sand_EffectDesc *desc) {
    REQUIRE(desc->emitter_count <= SAND_MAX_EMITTERS, "emitter_count must be at most %d", SAND_MAX_EMITTERS);
    REQUIRE(float_within(desc->duration, 0.0f, SAND_ENDLESS), "duration must be from 0 to SAND_ENDLESS");
    REQUIRE_AMOUNT(desc, speed);
    REQUIRE_AMOUNT(desc, importance);
    for (uint32_t i = 0; i < desc->emitter_count; i++) {
        const sand_Status status = check_emitter(assets, &desc->emitters[i]);
        if (status != SAND_OK) {
            return FAIL(status, "emitter %u: %s", i, sand_error_message());
        }
    }
    TRY(blame(check_debris(assets, &desc->debris), "debris"));
    return blame(check_light(&desc->light), "light");
}
