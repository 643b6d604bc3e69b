// Moving the registers of sandtable/lanes.h in and out of memory. Like that, it comes after any system header.
#pragma once

#include <sandtable/lanes.h>

FN whole load_whole(const void *from) {
    whole value;
    memcpy(&value, from, sizeof value);
    return value;
}

FN real load_real(const void *from) {
    return as_real(load_whole(from));
}

FN void store_whole(void *to, whole value) {
    memcpy(to, &value, sizeof value);
}

FN void store_real(void *to, real value) {
    store_whole(to, (whole)value);
}

FN whole lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_whole(numbers);
}

// Idle lanes repeat the first active one, so that they ask for no extra work and read valid memory: a triangle of
// one mesh under the pose of another would not.
FN whole fill_idle_lanes(whole values, mask active) {
    const whole first = wide_whole(lowest_bit(lanes_bits(active)));
    return choose_whole(active, values, (whole)lanes_pick_from_two((real)values, (real)values, first));
}

// A real4 with each lane's four values side by side.
typedef struct Quads {
    quad rows[4][LANES / 4];
} Quads;

FN Quads split_lanes(real4 values) {
    const real channels[4] = {values.x, values.y, values.z, values.w};
    const real4 transposed = lanes_transpose(channels);
    Quads quads;
    memcpy(&quads, &transposed, sizeof quads);
    return quads;
}

FN const quad *lane_quad(const Quads *quads, uint32_t lane) {
    return &quads->rows[lane % 4][lane / 4];
}
