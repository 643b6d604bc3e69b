// The shading vocabulary against the C library. Compiled once for each register width.
#include "support/random.h"
#include "support/test.h"

#include <float.h>

#include "render/lanes.h"

#include <sandtable/lanes.h>

// From here on, a name in brackets is the C library's function rather than the vocabulary's macro.

enum { ROUNDS = 2000 };

static real random_lanes(Random *random, float low, float high) {
    real x = wide(0.0f);
    for (int lane = 0; lane < LANES; lane++) {
        x[lane] = random_float(random, low, high);
    }
    return x;
}

static void check_near(double actual, double expected, double tolerance, const char *what) {
    if (!(fabs(actual - expected) <= tolerance)) {
        fail_msg("%s is %.9g, not %.9g", what, actual, expected);
    }
}

#define assert_within(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual)
#define assert_relative(actual, expected) check_near(actual, expected, 1e-5 * fabs(expected), #actual)

static void powers_and_roots_are_good_to_five_digits(void **state) {
    (void)state;
    Random random = random_seeded(1);
    for (int round = 0; round < ROUNDS; round++) {
        const real power = random_lanes(&random, -120, 120);
        const real fraction = random_lanes(&random, 1e-3f, 1);
        const real small = random_lanes(&random, -3, 3);
        const real x = exp2(power);
        for (int i = 0; i < LANES; i++) {
            assert_relative(x[i], (exp2)((double)power[i]));
            assert_within(log2(x)[i], (log2)((double)x[i]), 1e-5);
            assert_within(sqrt(x)[i], sqrtf(x[i]), 0);
            assert_relative(inversesqrt(x)[i], 1 / (sqrt)((double)x[i]));
            assert_relative(pow(fraction, small)[i], (pow)((double)fraction[i], (double)small[i]));
        }
    }
}

static void rounding_is_exact(void **state) {
    (void)state;
    static const float values[] = {0,    1e-30f,     0.5f,    0.99999994f, 1,      1.5f,
                                   2.5f, 8388607.5f, 0x1p23f, 0x1p31f,     FLT_MAX};
    for (size_t k = 0; k < 2 * SDL_arraysize(values); k++) {
        const float x = k % 2 ? -values[k / 2] : values[k / 2];
        assert_within(floor(x)[LANES - 1], floorf(x), 0);
        assert_within(fract(x)[0], x - floorf(x), 0);
        assert_within(abs(x)[1], fabsf(x), 0);
        if (fabsf(x) < 0x1p31f) {
            assert_within(lanes_round(wide(x))[2], nearbyintf(x), 0);
            assert_within(to_whole(wide(x))[3], truncf(x), 0);
        }
    }
}

static void choosing_and_blending_work_lane_by_lane(void **state) {
    (void)state;
    Random random = random_seeded(2);
    for (int round = 0; round < ROUNDS; round++) {
        const real a = random_lanes(&random, -2, 2);
        const real b = random_lanes(&random, -2, 2);
        bool any = false;
        for (int i = 0; i < LANES; i++) {
            const double t = fmin(fmax((a[i] + 1.0) / 2, 0), 1);
            assert_within(min(a, b)[i], fminf(a[i], b[i]), 0);
            assert_within(max(a, b)[i], fmaxf(a[i], b[i]), 0);
            assert_within(mix(a, b, 0.25f)[i], 0.75 * a[i] + 0.25 * b[i], 1e-6);
            assert_within(smoothstep(-1.0f, 1.0f, a)[i], t * t * (3 - 2 * t), 1e-6);
            assert_within(choose(both(a < b, negate(b < 0.0f)), a, 7.0f)[i], a[i] < b[i] && b[i] >= 0 ? a[i] : 7,
                          0);
            any |= a[i] > 1.8f || b[i] > 1.9f;
        }
        assert_int_equal(any_lane(either(a > 1.8f, b > 1.9f)), any);
    }
    assert_within(saturate(wide(NAN))[0], 0, 0);
}

static void vectors_match_scalar_maths(void **state) {
    (void)state;
    Random random = random_seeded(3);
    for (int round = 0; round < ROUNDS; round++) {
        const Vec3 a = random_vec3(&random, -2, 2);
        const Vec3 b = random_vec3(&random, -2, 2);
        const real3 error = sub3(cross3(normalize3(xyz(a)), xyz(b)), xyz(vec3_cross(vec3_normalize(a), b)));
        assert_within(sqrt(dot3(error, error))[0], 0, 1e-5);
        assert_within(apply(vec4_from(a, 3), xyz(b))[0], vec3_dot(a, b) + 3, 1e-5);
    }
    assert_within(normalize3(all3(0.0f)).x[0], 0, 0);
}

typedef struct Record {
    word4 words;
    float4 floats;
} Record;

static void tables_give_each_lane_its_own_record(void **state) {
    (void)state;
    enum { COUNT = 40 };
    Record table[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        const float x = (float)i;
        table[i] = (Record){{i, -i, 0x7fa00000 + i, i + 300}, {x, x + 100, x + 200, x + 300}};
    }
    Random random = random_seeded(4);
    for (int round = 0; round < ROUNDS; round++) {
        const whole index = round % 4 ? to_whole(random_lanes(&random, 0, COUNT - 1)) : wide_whole(round % COUNT);
        LOCATE(Record, record, table, index);
        const whole4 words = wholes(record, words);
        const real4 floats = reals(record, floats);
        const whole2 pairs = lanes_gather_pairs(table, &record);
        for (int i = 0; i < LANES; i++) {
            const Record found = {{words.x[i], words.y[i], words.z[i], words.w[i]},
                                  {floats.x[i], floats.y[i], floats.z[i], floats.w[i]}};
            assert_memory_equal(&found, &table[index[i]], sizeof found);
            assert_true(pairs.x[i] == index[i] && pairs.y[i] == -index[i]);
        }
    }
}

static void compressing_keeps_the_chosen_lanes_in_order(void **state) {
    (void)state;
    whole values = {0};
    for (int lane = 0; lane < LANES; lane++) {
        values[lane] = 1 << lane;
    }
    for (int32_t bits = 0; bits < 1 << LANES; bits++) {
        int32_t packed[LANES];
        assert_int_equal(lanes_bits((values & bits) != 0), bits);
        lanes_compress(packed, values, (uint32_t)bits);
        for (int32_t rest = bits, i = 0; rest != 0; rest &= rest - 1, i++) {
            assert_int_equal(packed[i], rest & -rest);
        }
    }
}

int run_lanes_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(powers_and_roots_are_good_to_five_digits),
        cmocka_unit_test(rounding_is_exact),
        cmocka_unit_test(choosing_and_blending_work_lane_by_lane),
        cmocka_unit_test(vectors_match_scalar_maths),
        cmocka_unit_test(tables_give_each_lane_its_own_record),
        cmocka_unit_test(compressing_keeps_the_chosen_lanes_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
