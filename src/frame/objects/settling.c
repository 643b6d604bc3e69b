#include "frame/objects/settling.h"

#include "base/digest.h"
#include "frame/quality.h"

uint64_t sand_settings_digest(const Culling *culling, const sand_Quality *quality) {
    const CullingInput *input = &culling->input;
    const Vec3 ghost = input->looks->ghost_tint;
    uint64_t digest = sand_digest(sand_digest(0, input->world->assets->meshes_destroyed), culling->bucket_count);
    digest = sand_digest(digest, input->lens->height << 1 | input->lens->perspective);
    digest = sand_digest_floats(digest, input->icons.fade_start, input->icons.fade_end);
    digest = sand_digest_floats(sand_digest_floats(digest, ghost.x, ghost.y), ghost.z, input->lens->half_size.y);
    digest = sand_digest(digest, float_to_bits(input->plants.wind.strength));
    for (const QualityField *field = sand_quality_fields; field->name; field++) {
        digest = sand_digest(digest, float_to_bits((float)sand_quality_value(quality, field)));
    }
    for (int player = 0; player < SAND_MAX_PLAYERS; player++) {
        digest = sand_digest(digest, input->looks->team_colors[player]);
    }
    return digest;
}

static bool changes_with_time(const Sighting *sighting, const Mesh *mesh) {
    return (sighting->next && wear_bits(sighting->next->wear) != wear_bits(sighting->object->wear)) ||
           (mesh->skeleton.moves && sand_sighting_reach(&mesh->skeleton, sighting) > 0.0f);
}

// Whether it would be drawn alike from a distance, when seen head on, which is when its icon shows the soonest.
static bool is_alike_from(const Culling *culling, uint32_t index, const Candidate *candidate, float distance) {
    const CullingInput *input = &culling->input;
    const Sighting *sighting = &input->sighted->fixtures.items[sand_fixture_index(input->sighted, index)];
    const Vec3 shift = vec3_sub(vec3_scale(input->lens->forward, distance), candidate->center);
    uint8_t level = input->levels[index];
    const Candidate other = sand_survey_object(culling, sighting, shift, &level, NULL);
    // A dwindling plant's candidate is smaller than what its sway goes by.
    const float radius = input->world->assets->meshes.items[sighting->object->mesh.index].radius *
                         vec3_largest(vec3_abs(sand_sighting_stance(sighting, 0.0f).scale));
    return level == input->levels[index] && other.radius == candidate->radius && other.icon == 0 &&
           !sand_plant_sways(&input->plants, sighting->object, other.center, radius);
}

// The eye is within the slack of the anchor now, and may go as far on its other side. All that a survey decides
// changes in one direction with distance, so it is enough to try both ends.
void sand_settle(Member *member, const Cluster *cluster, const Culling *culling, uint32_t index,
                 const Candidate *candidate) {
    const CullingInput *input = &culling->input;
    const Sighting *sighting = &input->sighted->fixtures.items[sand_fixture_index(input->sighted, index)];
    const Mesh *mesh = &input->world->assets->meshes.items[sighting->object->mesh.index];
    const float margin = 2.1f * cluster->slack;
    const float distance = vec3_length(candidate->center);
    member->stamp = cluster->stamp;
    member->steady = !candidate->posed && !changes_with_time(sighting, mesh) && margin < distance &&
                     is_alike_from(culling, index, candidate, distance - margin) &&
                     is_alike_from(culling, index, candidate, distance + margin);
    if (member->steady) {
        const Stance stance = sand_sighting_stance(sighting, 0.0f);
        const Affine at_origin = affine_compose((Vec3){0}, stance.rotation, stance.scale);
        const Instance instance = sand_make_instance(input, sighting, candidate);
        member->level = input->levels[index];
        member->transform = (Affine){{vec4_from(vec4_xyz(instance.row_x), stance.position.x),
                                      vec4_from(vec4_xyz(instance.row_y), stance.position.y),
                                      vec4_from(vec4_xyz(instance.row_z), stance.position.z)}};
        member->look = instance.look;
        member->candidate = *candidate;
        member->candidate.center = affine_apply(&at_origin, box_center(mesh->bounds));
        member->candidate.settled = true;
    }
}
