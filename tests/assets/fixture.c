#include "assets/fixture.h"

#include <stdlib.h>

static void run_backwards(void *user, sand_Task *task, void *context, uint32_t count) {
    (void)user;
    while (count-- > 0) {
        task(context, count, count % 2);
    }
}

const sand_Jobs BACKWARDS_JOBS = {.run = run_backwards, .worker_count = 2};

static void *allocate_or_fail(void *user, size_t size) {
    const Fixture *fixture = user;
    return fixture->memory.allocations == fixture->failing_allocation ? NULL
                                                                      : sand_sdl_allocator().allocate(NULL, size);
}

int fixture_set_up(void **state) {
    Fixture *fixture = calloc(1, sizeof *fixture);
    if (!fixture) {
        return 1;
    }
    fixture->memory.allocator = (sand_Allocator){allocate_or_fail, sand_sdl_allocator().release, fixture};
    fixture->failing_allocation = UINT64_MAX;
    *state = fixture;
    return sand_assets_init(&fixture->assets, &fixture->memory, &BACKWARDS_JOBS) != SAND_OK;
}

int fixture_tear_down(void **state) {
    Fixture *fixture = *state;
    sand_assets_free(&fixture->assets);
    const size_t leaked = fixture->memory.bytes;
    free(fixture);
    assert_int_equal(leaked, 0);
    return 0;
}

static void add_corner(Model *model, Vec3 position, Vec2 uv) {
    assert_ok(ARRAY_PUSH(model->memory, &model->positions, position));
    assert_ok(ARRAY_PUSH(model->memory, &model->uvs, uv));
}

static const uint32_t QUAD[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

void model_add_sheet(Model *model, Sheet *sheet, uint32_t columns, uint32_t rows) {
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            for (int i = 0; i < 6; i++) {
                const Vec2 at = {(float)(column + QUAD[i][0]) / (float)columns,
                                 (float)(row + QUAD[i][1]) / (float)rows};
                Vec2 uv;
                const Vec3 position = sheet(at, &uv);
                add_corner(model, position, uv);
            }
        }
    }
}

void model_add_box(Model *model, Vec3 center, Vec3 half_size, Vec2 uv) {
    for (int face = 0; face < 6; face++) {
        const float side = face < 3 ? 1.0f : -1.0f;
        for (int i = 0; i < 6; i++) {
            float point[3];
            point[face % 3] = side;
            point[(face + 1) % 3] = QUAD[i][0] ? side : -side;
            point[(face + 2) % 3] = QUAD[i][1] ? 1.0f : -1.0f;
            add_corner(model, vec3_add(center, vec3_mul((Vec3){point[0], point[1], point[2]}, half_size)), uv);
        }
    }
}

sand_MeshPart model_part(const Model *model, sand_Material material) {
    return (sand_MeshPart){.vertex_count = (uint32_t)model->positions.count,
                           .positions = model->positions.items,
                           .uvs = {model->uvs.items},
                           .material = material};
}

void model_free(Model *model) {
    ARRAY_FREE(model->memory, &model->positions);
    ARRAY_FREE(model->memory, &model->uvs);
}

Vec3 flat_sheet(Vec2 at, Vec2 *uv) {
    *uv = (Vec2){at.x, 1.0f - at.y};
    return (Vec3){at.x, at.y, 0};
}

// Closed exactly, at the seam and at the poles.
Vec3 sphere_sheet(Vec2 at, Vec2 *uv) {
    const float longitude = at.x < 1.0f ? 2.0f * PI * at.x : 0.0f;
    const float radius = at.y < 1.0f ? sinf(PI * at.y) : 0.0f;
    *uv = (Vec2){at.x, 1.0f - at.y};
    return (Vec3){radius * sinf(longitude), -cosf(PI * at.y), radius * cosf(longitude)};
}

sand_Texture make_texture(Assets *assets, uint32_t width, uint32_t height, const uint8_t *pixels) {
    sand_TextureDesc desc = sand_default_texture();
    desc.width = width;
    desc.height = height;
    desc.pixels = pixels;
    sand_Texture texture = {0};
    assert_ok(sand_assets_create_texture(assets, &desc, &texture));
    return texture;
}

sand_Material make_material(Assets *assets, sand_MaterialDesc desc) {
    sand_Material material = {0};
    assert_ok(sand_assets_create_material(assets, &desc, &material));
    return material;
}

sand_Material make_mapped_material(Assets *assets, sand_MapKind kind, sand_Texture texture) {
    sand_MaterialDesc desc = sand_default_material();
    desc.maps[kind].texture = texture;
    return make_material(assets, desc);
}

sand_Mesh make_mesh(Assets *assets, const sand_MeshPart *parts, uint32_t part_count, sand_LodMode lod_mode) {
    const sand_MeshDesc desc = {.parts = parts, .part_count = part_count, .lod_mode = lod_mode};
    sand_Mesh mesh = {0};
    assert_ok(sand_assets_create_mesh(assets, &desc, &mesh));
    assert_well_formed(assets, &assets->meshes.items[mesh.index]);
    return mesh;
}

static float read_component(int32_t word, int index) {
    const int32_t bits = (word >> (10 * index)) & 1023;
    return (float)(bits < 512 ? bits : bits - 1024) / 511.0f;
}

static Vec3 read_direction(int32_t word) {
    return (Vec3){read_component(word, 0), read_component(word, 1), read_component(word, 2)};
}

static Vec2 read_uv(word4 words) {
    return (Vec2){float_from_bits((uint32_t)words.x), float_from_bits((uint32_t)words.y)};
}

static uint32_t read_index(const Assets *assets, uint32_t triangle, uint32_t corner) {
    const word4 words = assets->triangles.items[triangle].corners_material;
    return (uint32_t)(int32_t[]){words.x, words.y, words.z}[corner];
}

Corner read_corner(const Assets *assets, uint32_t triangle, uint32_t corner) {
    const Vertex *vertex = &assets->vertices.items[read_index(assets, triangle, corner)];
    return (Corner){.position = sand_vertex_position(vertex),
                    .normal = read_direction(vertex->position_normal.w),
                    .tangent = read_direction(vertex->uv_tangent_color.z),
                    .mirrored = vertex->uv_tangent_color.z < 0,
                    .uvs = {read_uv(vertex->uv_tangent_color), read_uv(vertex->second_uv)},
                    .color = (uint32_t)vertex->uv_tangent_color.w};
}

uint32_t read_material(const Assets *assets, uint32_t triangle) {
    return (uint32_t)assets->triangles.items[triangle].corners_material.w;
}

Vec3 read_area_normal(const Assets *assets, uint32_t triangle) {
    const Vec3 a = sand_triangle_corner(assets, triangle, 0);
    const Vec3 b = sand_triangle_corner(assets, triangle, 1);
    const Vec3 c = sand_triangle_corner(assets, triangle, 2);
    return vec3_scale(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), 0.5f);
}

Range level_triangles(const Mesh *mesh, uint32_t level) {
    const Level *item = &mesh->levels[level];
    return (Range){item->section_count > 0 ? mesh->sections.items[item->first_section].first_triangle : 0,
                   item->triangle_count};
}

static void assert_corner_well_formed(const Assets *assets, const Mesh *mesh, uint32_t triangle, uint32_t index) {
    assert_true(read_index(assets, triangle, index) - mesh->vertices.first < mesh->vertices.count);
    const Corner corner = read_corner(assets, triangle, index);
    assert_near(vec3_length(corner.normal), 1, 0.003f);
    assert_near(vec3_length(corner.tangent), 1, 0.003f);
    assert_near(vec3_dot(corner.normal, corner.tangent), 0, 0.005f);
    assert_true(isfinite(corner.uvs[0].x) && isfinite(corner.uvs[0].y));
    assert_true(vec3_within(vec3_sub(corner.position, mesh->bounds.min), 0, INFINITY));
    assert_true(vec3_within(vec3_sub(mesh->bounds.max, corner.position), 0, INFINITY));
    assert_true(vec3_length(vec3_sub(corner.position, box_center(mesh->bounds))) <= mesh->radius);
}

static void assert_section_well_formed(const Assets *assets, const Mesh *mesh, const Section *section) {
    static const Coverage coverages[] = {COVERAGE_OPAQUE, COVERAGE_MASKED, COVERAGE_BLENDED, COVERAGE_BLENDED};
    assert_true(section->triangle_count > 0);
    for (uint32_t i = 0; i < section->triangle_count; i++) {
        const uint32_t triangle = section->first_triangle + i;
        const uint32_t material = read_material(assets, triangle);
        assert_int_equal(section->coverage, coverages[assets->materials.items[material].alpha_mode]);
        assert_int_equal(section->material, section->coverage == COVERAGE_OPAQUE ? NONE : material);
        assert_int_equal(section->two_sided,
                         (assets->material_records.items[material].bits.x & MATERIAL_TWO_SIDED) != 0);
        size_t listed = 0;
        for (size_t k = 0; k < mesh->materials.count; k++) {
            listed += mesh->materials.items[k] == material;
        }
        assert_int_equal(listed, 1);
        for (uint32_t corner = 0; corner < 3; corner++) {
            assert_corner_well_formed(assets, mesh, triangle, corner);
        }
    }
}

void assert_well_formed(const Assets *assets, const Mesh *mesh) {
    assert_true(mesh->serial > 0 && mesh->serial <= assets->revision);
    assert_true(mesh->vertices.first + mesh->vertices.count <= assets->vertices.count);
    assert_true(mesh->triangles.first + mesh->triangles.count <= assets->triangles.count);
    assert_true(mesh->levels[0].threshold == 0.0f);
    uint32_t next = mesh->triangles.first;
    for (uint32_t i = 0; i < mesh->level_count; i++) {
        const Level *level = &mesh->levels[i];
        const uint32_t first = next;
        for (uint32_t k = 0; k < level->section_count; k++) {
            const Section *section = &mesh->sections.items[level->first_section + k];
            assert_int_equal(section->first_triangle, next);
            assert_section_well_formed(assets, mesh, section);
            next += section->triangle_count;
        }
        assert_int_equal(next - first, level->triangle_count);
        if (i > 0 && mesh->lod_mode == SAND_LOD_GENERATE) {
            assert_true(level->triangle_count > 0 && level->triangle_count < level[-1].triangle_count);
            assert_true(level->threshold > 0.0f && level->threshold >= level[-1].threshold &&
                        isfinite(level->threshold));
        }
    }
    assert_int_equal(next - mesh->triangles.first, mesh->triangles.count);
}
