#include "gpu/draws.h"

#include "gpu/pieces.h"
#include "gpu/raster_section.h"

typedef struct Builder {
    Draws *draws;
    Memory *memory;
    const Assets *assets;
    const Pages *pages;
    const FramePacket *packet;
} Builder;

static SDL_GPUIndexedIndirectDrawCommand make_command(const Section *section, Program program, Piece piece) {
    const uint32_t index_count = 3 * section->triangle_count;
    const uint32_t first_index = RASTER_INDICES_PER_TRIANGLE * section->first_triangle + 3 * piece.triangles.first;
    return (SDL_GPUIndexedIndirectDrawCommand){
        .num_indices = 3 * piece.triangles.count,
        .num_instances = piece.entries.count,
        .first_index = program == PROGRAM_SHADOW ? first_index + index_count : first_index,
        .vertex_offset = (int32_t)(RASTER_VERTICES_PER_TRIANGLE * section->first_triangle),
        .first_instance = piece.entries.first,
    };
}

static uint32_t page_of(const Builder *builder, const Section *section) {
    if (section->coverage == COVERAGE_OPAQUE || !sand_material_has_maps(builder->assets, section->material)) {
        return NONE;
    }
    return (uint32_t)builder->pages->placements.items[section->material].page;
}

static bool can_join(const MultiDraw *last, const MultiDraw *next) {
    return last->program == next->program && last->winding == next->winding &&
           (last->page == next->page || last->page == NONE || next->page == NONE);
}

// `list` is the range of multi-draws that is being built, and so the last.
static sand_Status add_piece(const Builder *builder, Range *list, Program program, const Batch *batch,
                             Piece piece) {
    Draws *draws = builder->draws;
    const Section *section = sand_batch_section(builder->assets, batch);
    const MultiDraw next = {
        program, batch->winding, page_of(builder, section), {(uint32_t)draws->commands.count, 1}};
    TRY(ARRAY_PUSH(builder->memory, &draws->commands, make_command(section, program, piece)));
    if (list->count > 0) {
        MultiDraw *last = &draws->multi_draws.items[draws->multi_draws.count - 1];
        if (can_join(last, &next)) {
            last->page = next.page == NONE ? last->page : next.page;
            last->commands.count++;
            return SAND_OK;
        }
    }
    list->count++;
    return ARRAY_PUSH(builder->memory, &draws->multi_draws, next);
}

// How one view's solid batches are drawn.
typedef struct Routes {
    Program opaque, masked;
    FineRun *fine;
    FineShare share;
    uint32_t view;
} Routes;

static sand_Status add_solid(const Builder *builder, const DrawList *source, Routes routes, Range *list) {
    FineDraws *fine = &builder->draws->fine;
    *list = (Range){(uint32_t)builder->draws->multi_draws.count, 0};
    for (uint32_t index = 0; index < source->batch_count; index++) {
        const Batch *batch = &source->batches[index];
        const Coverage coverage = sand_batch_section(builder->assets, batch)->coverage;
        const Program program = coverage == COVERAGE_OPAQUE ? routes.opaque : routes.masked;
        const bool is_fine = sand_fine_takes(fine, builder->assets, batch, routes.share);
        Pieces pieces = {builder->assets, builder->packet, source->cover, .batch = batch};
        for (Piece piece; sand_next_piece(&pieces, &piece);) {
            TRY(is_fine
                    ? sand_fine_add(fine, builder->memory, builder->assets, routes.fine, batch, piece, routes.view)
                    : add_piece(builder, list, program, batch, piece));
        }
    }
    return SAND_OK;
}

static sand_Status add_shadows(const Builder *builder) {
    Draws *draws = builder->draws;
    const FramePacket *packet = builder->packet;
    const uint32_t count = (uint32_t)packet->constants.shadows.x;
    const size_t size = (size_t)packet->constants.shadows.y;
    const FineShare share = sand_fine_share(builder->assets, packet->cascades, count, count * size * size);
    for (uint32_t cascade = 0; cascade < count; cascade++) {
        const Routes routes = {
            .opaque = packet->stealth ? PROGRAM_SHADOW_STEALTH : PROGRAM_SHADOW,
            .masked = PROGRAM_SHADOW_MASKED,
            .fine = &draws->fine.cascades[cascade],
            .share = share,
            .view = cascade % sand_fine_cascades_at_once((uint32_t)size),
        };
        draws->fine.cascades[cascade] = sand_fine_begin_run(&draws->fine);
        TRY(add_solid(builder, &packet->cascades[cascade], routes, &draws->cascades[cascade]));
    }
    return SAND_OK;
}

static sand_Status add_visible(const Builder *builder, bool depth_readable) {
    Draws *draws = builder->draws;
    const FramePacket *packet = builder->packet;
    const DrawList lists[] = {packet->units, packet->solid};
    const size_t pixels = (size_t)packet->width * sand_sample_rows(packet);
    const bool fits = depth_readable && pixels <= MAX_FINE_PIXELS;
    Routes routes = {
        .opaque = packet->stealth ? PROGRAM_VISIBILITY_STEALTH : PROGRAM_VISIBILITY,
        .masked = PROGRAM_VISIBILITY_MASKED,
        .fine = &draws->fine.units,
        .share = fits
                     ? sand_fine_share(builder->assets, lists, SDL_arraysize(lists), pixels / packet->solid.samples)
                     : FINE_NONE,
    };
    draws->fine.units = sand_fine_begin_run(&draws->fine);
    TRY(add_solid(builder, &packet->units, routes, &draws->units));
    draws->fine.solid = sand_fine_begin_run(&draws->fine);
    routes.fine = &draws->fine.solid;
    return add_solid(builder, &packet->solid, routes, &draws->solid);
}

// Sorting mixes the windings, so they move into the entries, where they cannot end a multi-draw.
static sand_Status add_blended(const Builder *builder) {
    static const uint32_t hidden_faces[WINDING_COUNT] = {
        [WINDING_COUNTER_CLOCKWISE] = ENTRY_HIDES_CLOCKWISE,
        [WINDING_CLOCKWISE] = ENTRY_HIDES_COUNTER_CLOCKWISE,
    };
    Draws *draws = builder->draws;
    const FramePacket *packet = builder->packet;
    draws->blended = (Range){(uint32_t)draws->multi_draws.count, 0};
    for (uint32_t index = 0; index < packet->blended.batch_count; index++) {
        Batch batch = packet->blended.batches[index];
        const uint32_t first = (uint32_t)draws->blended_entries.count;
        TRY(ARRAY_RESIZE(builder->memory, &draws->blended_entries, first + batch.entries.count));
        for (uint32_t entry = 0; entry < batch.entries.count; entry++) {
            draws->blended_entries.items[first + entry] =
                packet->entries[batch.entries.first + entry] | hidden_faces[batch.winding];
        }
        batch.winding = WINDING_EITHER;
        Pieces pieces = {builder->assets, packet, packet->blended.cover, .batch = &batch};
        for (Piece piece; sand_next_piece(&pieces, &piece);) {
            piece.entries.first += packet->entry_count + first - batch.entries.first;
            TRY(add_piece(builder, &draws->blended, PROGRAM_BLENDED, &batch, piece));
        }
    }
    return SAND_OK;
}

sand_Status sand_draws_build(Draws *draws, Memory *memory, const Assets *assets, const Pages *pages,
                             const FramePacket *packet, bool depth_readable) {
    draws->fine.batches.count = 0;
    draws->fine.last_number = 0;
    draws->commands.count = 0;
    draws->multi_draws.count = 0;
    draws->blended_entries.count = 0;
    const Builder builder = {draws, memory, assets, pages, packet};
    TRY(add_shadows(&builder));
    TRY(add_visible(&builder, depth_readable));
    return add_blended(&builder);
}

void sand_draws_free(Draws *draws, Memory *memory) {
    ARRAY_FREE(memory, &draws->commands);
    ARRAY_FREE(memory, &draws->multi_draws);
    ARRAY_FREE(memory, &draws->fine.batches);
    ARRAY_FREE(memory, &draws->blended_entries);
}
