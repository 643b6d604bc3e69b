// Reading the packed members of shading/records.h.
#ifndef SANDTABLE_SHADING_PACKING_H
#define SANDTABLE_SHADING_PACKING_H

#include <sandtable/lanes.h>

FN real unpack_byte(whole bits, int byte_index) {
    return to_real((bits >> (8 * byte_index)) & 255) * (1.0f / 255.0f);
}

// Undoes pack_color() of base/color.h.
FN real4 unpack_color(whole bits) {
    real3 root = make3(unpack_byte(bits, 0), unpack_byte(bits, 1), unpack_byte(bits, 2));
    return make4(root.x * root.x, root.y * root.y, root.z * root.z, unpack_byte(bits, 3));
}

// Not of unit length.
FN real3 unpack_direction(whole bits) {
    return make3(to_real((bits << 22) >> 22), to_real((bits << 12) >> 22), to_real((bits << 2) >> 22));
}

FN real3 unpack_position(whole4 words) {
    return make3(as_real(words.x), as_real(words.y), as_real(words.z));
}

FN mask has_flag(whole flags, int flag) {
    return (flags & flag) != 0;
}

#endif
