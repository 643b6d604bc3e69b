// A texel of the visibility buffer. It has four 16-bit channels, as that is the only 64-bit integer format that
// every device can draw to and read. The triangle's index is stored plus one, so that a cleared texel has none.

uvec4 pack_ids(int instance, int triangle) {
    uvec2 ids = uvec2(instance, triangle + 1);
    return uvec4(ids & 0xffffu, ids >> 16);
}

// The instance and the triangle, which is -1 on the background.
ivec2 unpack_ids(uvec4 texel) {
    return ivec2(texel.xy | (texel.zw << 16)) - ivec2(0, 1);
}
