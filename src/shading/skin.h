// Moving a vertex by a palette: morphs first, then linear blend skinning, then dents. It needs only a Scene that
// has the tables of vertices and bones.
#ifndef SANDTABLE_SHADING_SKIN_H
#define SANDTABLE_SHADING_SKIN_H

#include "shading/dents.h"
#include "shading/packing.h"
#include "shading/pose.h"
#include "shading/records.h"

// In the mesh's space. The directions are not of unit length.
STRUCT(Deformed) {
    real3 position, normal, tangent;
    real3 dent; // The part of its move that damage made. The directions take no account of it.
};

FN Deformed stored_vertex(whole4 position_normal, whole4 uv_tangent_color) {
    Deformed vertex;
    vertex.position = unpack_position(position_normal);
    vertex.normal = unpack_direction(position_normal.w);
    vertex.tangent = unpack_direction(uv_tangent_color.z);
    vertex.dent = all3(0.0f);
    return vertex;
}

FN mask is_posed(whole4 palette) {
    return palette.x != 0;
}

FN mask is_dented(whole4 palette) {
    return has_flag(palette.z, PALETTE_DENTED);
}

FN Pose add_bone(Scene scene, Pose sum, whole index, real weight) {
    LOCATE(Bone, bone, TABLE(scene, bones), index);
    Pose pose = make_pose(reals(bone, row_x), reals(bone, row_y), reals(bone, row_z));
    sum.row_x = add_scaled3(sum.row_x, pose.row_x, weight);
    sum.row_y = add_scaled3(sum.row_y, pose.row_y, weight);
    sum.row_z = add_scaled3(sum.row_z, pose.row_z, weight);
    sum.translation = add_scaled3(sum.translation, pose.translation, weight);
    return sum;
}

// Weights fall, so the loop ends as soon as no lane has any left.
FN Pose blend_bones(Scene scene, whole first, whole bone_bytes, whole weight_bytes) {
    real4 nothing = make4(0.0f, 0.0f, 0.0f, 0.0f);
    Pose sum = make_pose(nothing, nothing, nothing);
    for (int i = 0; i < 4 && any_lane((weight_bytes >> (8 * i)) != 0); i++) {
        sum = add_bone(scene, sum, first + ((bone_bytes >> (8 * i)) & 255), unpack_byte(weight_bytes, i));
    }
    return sum;
}

FN Deformed add_morphs(Scene scene, Deformed sum, whole4 palette, whole vertex) {
    for (int i = 0; any_lane(palette.y > i); i++) {
        mask has_morph = palette.y > i;
        LOCATE(Bone, morph, TABLE(scene, bones), choose_whole(has_morph, palette.x - 1 - i, palette.x));
        real weight = choose(has_morph, reals(morph, row_x).x, 0.0f);
        if (any_lane(weight != 0.0f)) {
            LOCATE(Vertex, offsets, TABLE(scene, vertices),
                   choose_whole(has_morph, vertex + (i + 1) * (palette.z & ~PALETTE_DENTED), vertex));
            whole4 position = wholes(offsets, position_normal);
            whole4 normal = wholes(offsets, uv_tangent_color);
            sum.position = add_scaled3(sum.position, unpack_position(position), weight);
            sum.normal = add_scaled3(sum.normal, unpack_position(normal), weight);
        }
    }
    return sum;
}

FN Deformed add_dent(Scene scene, Deformed vertex, whole4 palette, real3 stored) {
    mask dented = is_dented(palette);
    LOCATE(Bone, record, TABLE(scene, bones), choose_whole(dented, palette.x - palette.y - 1, wide_whole(0)));
    real4 density = reals(record, row_y);
    real3 move = dent(stored, vertex.position, reals(record, row_x), xyz(density), reals(record, row_z));
    vertex.dent = choose3(dented, move, all3(0.0f));
    vertex.position = add3(vertex.position, vertex.dent);
    return vertex;
}

// `palette` is an Instance's. A lane that is not posed gets its vertex as it is stored.
FN Deformed deform(Scene scene, whole4 palette, whole index) {
    LOCATE(Vertex, vertex, TABLE(scene, vertices), index);
    whole4 binding = wholes(vertex, second_uv);
    Deformed result = stored_vertex(wholes(vertex, position_normal), wholes(vertex, uv_tangent_color));
    real3 stored = result.position;
    result = add_morphs(scene, result, palette, index);

    mask skinned = both(is_posed(palette), binding.w != 0);
    if (any_lane(skinned)) {
        Pose skin = blend_bones(scene, choose_whole(skinned, palette.x, wide_whole(0)),
                                choose_whole(skinned, binding.z, wide_whole(0)),
                                choose_whole(skinned, binding.w, wide_whole(WHOLE_WEIGHT)));
        result.position = pose_point(skin, result.position);
        result.normal = pose_vector(pose_cofactors(skin), result.normal);
        result.tangent = pose_vector(skin, result.tangent);
    }
    if (any_lane(is_dented(palette))) {
        result = add_dent(scene, result, palette, stored);
    }
    return result;
}

#endif
