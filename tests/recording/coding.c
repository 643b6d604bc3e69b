// Calls come back from their bytes as they were, and older and newer files are told apart by their names.
#include "recording/encode.h"
#include "recording/script.h"
#include "recording/suites.h"
#include "replay/decode.h"
#include "support/rig.h"

enum { MOST_OBJECTS = 700 };

typedef struct Coders {
    Memory memory;
    Encoder encoder;
    Decoder decoder;
} Coders;

static Coders *open_coders(void) {
    Coders *coders = POOL_ARRAY(Coders, 1);
    coders->memory.allocator = sand_default_renderer().allocator;
    coders->encoder.memory = coders->decoder.memory = &coders->memory;
    return coders;
}

static void close_coders(Coders *coders) {
    sand_encoder_free(&coders->encoder);
    sand_decoder_free(&coders->decoder);
    assert_int_equal(coders->memory.bytes, 0);
}

static sand_Status decode(Coders *coders, const uint8_t *bytes, size_t size, const Call **call) {
    CallKind kind;
    coders->decoder.next = bytes;
    coders->decoder.end = bytes + size;
    return sand_decode_call(&coders->decoder, &kind, call);
}

static const sand_Snapshot *round_trip(Coders *coders, const sand_Object *objects, uint32_t count) {
    const sand_Snapshot snapshot = {.objects = objects, .object_count = count};
    const Call *call = NULL;
    coders->encoder.bytes.count = 0;
    assert_ok(sand_encode_call(&coders->encoder, CALL_SUBMIT, &(Call){.data = &snapshot}));
    assert_ok(decode(coders, coders->encoder.bytes.items, coders->encoder.bytes.count, &call));
    assert_ptr_equal(coders->decoder.next, coders->decoder.end);
    return call->data;
}

// Any bits, NaNs among them; and ids that repeat.
static void scramble(Random *random, sand_Object *object) {
    const uint32_t bits = SDL_rand_bits_r(&random->state);
    memcpy(random_one_in(random, 2) ? &object->position.y : &object->health, &bits, sizeof bits);
    object->id = random_one_in(random, 4) ? (uint64_t)random_below(random, 900) << 28 : object->id;
    object->teleported = random_one_in(random, 2);
}

static void objects_come_back_bit_for_bit(Rig *rig) {
    (void)rig;
    Coders *coders = open_coders();
    Random random = random_seeded(1);
    sand_Object *objects = POOL_ARRAY(sand_Object, MOST_OBJECTS);
    for (uint32_t round = 0; round < 80; round++) {
        const uint32_t count = random_below(&random, round % 4 == 0 ? 3 : MOST_OBJECTS);
        for (uint32_t i = 0; i < count; i++) {
            objects[i].position.x += (float)i;
            if (random_one_in(&random, 3)) {
                scramble(&random, &objects[i]);
            }
        }
        random_shuffle(&random, objects, round % 3 == 0 ? count : 0, sizeof *objects);
        const sand_Snapshot *decoded = round_trip(coders, objects, count);
        assert_int_equal(decoded->object_count, count);
        assert_memory_equal(decoded->objects, objects, count * sizeof *objects);
    }
    close_coders(coders);
}

static void objects_that_stand_cost_under_a_byte_each_even_as_others_die(Rig *rig) {
    (void)rig;
    Coders *coders = open_coders();
    Random random = random_seeded(2);
    sand_Object *objects = POOL_ARRAY(sand_Object, MOST_OBJECTS);
    for (uint32_t i = 0; i < MOST_OBJECTS; i++) {
        objects[i].id = i;
        objects[i].position = random_vec3(&random, -100, 100);
    }
    round_trip(coders, objects, MOST_OBJECTS);
    round_trip(coders, objects + 1, MOST_OBJECTS - 1);
    assert_true(coders->encoder.bytes.count < MOST_OBJECTS);
    close_coders(coders);
}

// Written out from docs/formats.md: set_wind, whose table has one column, with 0.5f as its zigzagged bits.
#define WIND_WITH(column) "\0set_wind\0\1data\0\1" column "\0\1\1\2\1\1\x80\x80\x80\xf0\x07"

static void a_field_that_a_file_lacks_has_its_default(Rig *rig) {
    (void)rig;
    static const uint8_t bytes[] = WIND_WITH("gustiness");
    Coders *coders = open_coders();
    const Call *call = NULL;
    assert_ok(decode(coders, bytes, sizeof bytes - 1, &call));
    sand_Wind expected = sand_default_wind();
    expected.gustiness = 0.5f;
    assert_memory_equal(call->data, &expected, sizeof expected);
    close_coders(coders);
}

static void an_unknown_field_is_refused_by_name(Rig *rig) {
    (void)rig;
    static const uint8_t bytes[] = WIND_WITH("swirl");
    Coders *coders = open_coders();
    const Call *call = NULL;
    assert_fails(decode(coders, bytes, sizeof bytes - 1, &call), SAND_ERROR_UNSUPPORTED, "\"swirl\"");
    close_coders(coders);
}

int test_coding(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(objects_come_back_bit_for_bit),
        ON_CPU(objects_that_stand_cost_under_a_byte_each_even_as_others_die),
        ON_CPU(a_field_that_a_file_lacks_has_its_default),
        ON_CPU(an_unknown_field_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
