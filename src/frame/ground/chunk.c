#include "frame/ground/chunk.h"

#include "assets/meshes/geometry.h"
#include "base/color.h"

#include <SDL3/SDL_stdinc.h>

// A block of cells fills one meshlet.
enum { BLOCK_CELLS = 4, BLOCKS_ACROSS = CHUNK_CELLS / BLOCK_CELLS };

typedef struct Builder {
    const Chunk *chunk;
    Knowledge known;
    uint32_t step;          // Samples from one vertex to the next.
    uint32_t columns, rows; // Its cells within the terrain. The last may be narrower than the rest.
    uint32_t first_vertex;
    Triangle *triangles;
    uint32_t triangle_count;
} Builder;

static int32_t word_of(float x) {
    return (int32_t)float_to_bits(x);
}

// Its coordinates are the place in metres, and its colour has the layers' shares.
static Vertex make_vertex(const Builder *builder, uint32_t x, uint32_t z) {
    const Terrain *terrain = builder->known.terrain;
    const uint32_t column = SDL_min(builder->chunk->square.column + x * builder->step, terrain->columns - 1);
    const uint32_t row = SDL_min(builder->chunk->square.row + z * builder->step, terrain->rows - 1);
    const TerrainSample sample = sand_known_sample(builder->known, column, row);
    const int32_t across = word_of((float)column * terrain->spacing.x);
    const int32_t along = word_of((float)row * terrain->spacing.y);
    const uint32_t normal = pack_direction(sand_known_normal(builder->known, column, row));
    return (Vertex){
        .position_normal = {across, word_of(sample.height), along, (int32_t)normal},
        .uv_tangent_color = {across, along, 0, (int32_t)pack_color(sand_paint_shares(sample.paint))},
    };
}

// The last vertex along an edge, of those up to `index`, that the neighbour on that side has too.
static uint32_t shared_vertex(const Builder *builder, Side side, uint32_t index, uint32_t last) {
    const uint32_t coarser = builder->chunk->edge_orders[side] - builder->chunk->square.order;
    return index == last ? last : index >> coarser << coarser;
}

static int32_t vertex_index(const Builder *builder, uint32_t x, uint32_t z) {
    if (x == 0 || x == builder->columns) {
        z = shared_vertex(builder, x == 0 ? SIDE_LEFT : SIDE_RIGHT, z, builder->rows);
    } else if (z == 0 || z == builder->rows) {
        x = shared_vertex(builder, z == 0 ? SIDE_TOP : SIDE_BOTTOM, x, builder->columns);
    }
    return (int32_t)(builder->first_vertex + z * (CHUNK_CELLS + 1) + x);
}

static void add_triangle(Builder *builder, int32_t a, int32_t b, int32_t c) {
    if (a != b && b != c && c != a) {
        builder->triangles[builder->triangle_count++] =
            (Triangle){{a, b, c, (int32_t)builder->known.terrain->material.index}};
    }
}

static void add_block(Builder *builder, uint32_t left, uint32_t top) {
    for (uint32_t z = top; z < top + BLOCK_CELLS && z < builder->rows; z++) {
        for (uint32_t x = left; x < left + BLOCK_CELLS && x < builder->columns; x++) {
            const int32_t first = vertex_index(builder, x, z);
            const int32_t last = vertex_index(builder, x + 1, z + 1);
            add_triangle(builder, first, vertex_index(builder, x, z + 1), last);
            add_triangle(builder, first, last, vertex_index(builder, x + 1, z));
        }
    }
}

sand_Status sand_chunk_build(const Chunk *chunk, Knowledge known, uint32_t mesh) {
    const Terrain *terrain = known.terrain;
    Assets *assets = terrain->assets;
    const Mesh *target = &assets->meshes.items[mesh];
    const uint32_t step = 1u << (chunk->square.order - LEAF_ORDER);
    Builder builder = {
        .chunk = chunk,
        .known = known,
        .step = step,
        .columns = SDL_min(divide_up(terrain->columns - 1 - chunk->square.column, step), (uint32_t)CHUNK_CELLS),
        .rows = SDL_min(divide_up(terrain->rows - 1 - chunk->square.row, step), (uint32_t)CHUNK_CELLS),
        .first_vertex = target->vertices.first,
        .triangles = &assets->triangles.items[target->triangles.first],
    };
    for (uint32_t z = 0; z <= builder.rows; z++) {
        for (uint32_t x = 0; x <= builder.columns; x++) {
            assets->vertices.items[builder.first_vertex + z * (CHUNK_CELLS + 1) + x] = make_vertex(&builder, x, z);
        }
    }
    for (uint32_t block = 0; block < BLOCKS_ACROSS * BLOCKS_ACROSS; block++) {
        add_block(&builder, block % BLOCKS_ACROSS * BLOCK_CELLS, block / BLOCKS_ACROSS * BLOCK_CELLS);
    }
    return sand_assets_rewrite_mesh(assets, mesh, builder.triangle_count);
}
