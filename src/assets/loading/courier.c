#include "assets/loading/courier.h"

#include "assets/cooked/height_map.h"

#include <SDL3/SDL_timer.h>

// Several times any material's size. A mesh's links may all name the same one, and each is read.
enum { MAX_MATERIAL_BYTES = 2048 };

void sand_parcel_drop_bytes(Parcel *parcel) {
    for (uint32_t i = 0; i < parcel->piece_count; i++) {
        SDL_free(parcel->pieces[i].data);
        parcel->pieces[i].data = NULL;
    }
}

static sand_Status fetch_piece(const sand_ByteSource *source, sand_Guid guid, CookedKind kind, Piece *piece) {
    *piece = (Piece){guid, .version = source->version ? source->version(source->user, guid) : 0};
    void *data = NULL;
    size_t size = 0;
    sand_set_error("its source cannot read it");
    TRY(source->read(source->user, guid, &data, &size));
    piece->data = data;
    TRY(sand_cooked_open((Bytes){data, size}, &piece->cooked));
    VALID(piece->cooked.kind == kind, "it was cooked as this kind of asset: %s",
          sand_cooked_kind_name(piece->cooked.kind));
    VALID(kind != COOKED_MATERIAL || size <= MAX_MATERIAL_BYTES, "it is too long for a material");
    return SAND_OK;
}

static sand_Status make_room(Parcel *parcel, uint32_t count) {
    Piece *pieces = SDL_realloc(parcel->pieces, count * sizeof *pieces);
    ENSURE(pieces, SAND_ERROR_OUT_OF_MEMORY, "out of memory for %u parts", count);
    parcel->pieces = pieces;
    return SAND_OK;
}

static bool add_optional_piece(const sand_ByteSource *source, sand_Guid guid, CookedKind kind, Parcel *parcel) {
    Piece *piece = &parcel->pieces[parcel->piece_count];
    const bool fetched = fetch_piece(source, guid, kind, piece) == SAND_OK;
    if (!fetched) {
        SDL_free(piece->data);
    }
    parcel->piece_count += fetched;
    return fetched;
}

// A host's source may keep no stamps, and a patch may have left the image itself out. The texture then stays.
static sand_Status fetch_edition(const sand_ByteSource *source, const sand_Guid *origin, Parcel *parcel) {
    TRY(make_room(parcel, TEXTURE_PIECES));
    if (add_optional_piece(source, origin[LINK_STAMP], COOKED_STAMP, parcel)) {
        const sand_Guid edition = parcel->pieces[PIECE_STAMP].cooked.links[0];
        if (!guid_equal(edition, origin[LINK_EDITION])) {
            add_optional_piece(source, edition, COOKED_TEXTURE, parcel);
        }
    }
    return SAND_OK;
}

static sand_Status fetch_pieces(const sand_ByteSource *source, sand_Guid guid, CookedKind kind, Parcel *parcel) {
    parcel->piece_count = 0;
    TRY(make_room(parcel, 1));
    TRY(fetch_piece(source, guid, kind, &parcel->pieces[parcel->piece_count++]));
    const Cooked asset = parcel->pieces[0].cooked;
    if (kind == COOKED_TEXTURE && asset.link_count == ORIGIN_LINKS) {
        return fetch_edition(source, asset.links, parcel);
    }
    const uint32_t material_count = kind == COOKED_MESH ? asset.link_count : 0;
    TRY(make_room(parcel, 1 + material_count));
    for (uint32_t i = 0; i < material_count; i++) {
        TRY_IN(fetch_piece(source, asset.links[i], COOKED_MATERIAL, &parcel->pieces[parcel->piece_count++]),
               "material %u", i);
    }
    return SAND_OK;
}

// What failed is always tried again: its package may have been replaced while it was read.
static bool is_unchanged(const sand_ByteSource *source, sand_Guid guid, const Parcel *parcel) {
    bool unchanged = source->version && parcel->failure.status == SAND_OK && parcel->piece_count > 0 &&
                     guid_equal(guid, parcel->pieces[0].guid);
    for (uint32_t i = 0; i < parcel->piece_count && unchanged; i++) {
        unchanged = source->version(source->user, parcel->pieces[i].guid) == parcel->pieces[i].version;
    }
    return unchanged;
}

static sand_Status fetch(const sand_ByteSource *source, Request *request) {
    Parcel *parcel = &request->parcel;
    sand_Guid guid;
    parcel->unchanged = false;
    bool found =
        sand_parse_guid(request->name, &guid) || (source->find && source->find(source->user, request->name, &guid));
    if (!found && parcel->piece_count > 0) { // It has been renamed since it was loaded, or removed.
        guid = parcel->pieces[0].guid;
        found = true;
    }
    ENSURE(found, SAND_ERROR_IO, "no asset has that name");
    guid = request->kind == COOKED_HEIGHT_MAP ? sand_guid_of_part(guid, HEIGHTS_SUFFIX) : guid;
    parcel->unchanged = is_unchanged(source, guid, parcel);
    return parcel->unchanged ? SAND_OK : fetch_pieces(source, guid, request->kind, parcel);
}

// These two are entered and left with the mutex held.
static void look(Courier *courier) {
    courier->must_look = false;
    courier->looking = true;
    SDL_UnlockMutex(courier->mutex);
    const bool changed = courier->source.refresh && courier->source.refresh(courier->source.user);
    SDL_LockMutex(courier->mutex);
    courier->looking = false;
    courier->source_changed |= changed;
    SDL_BroadcastCondition(courier->changed);
}

static void deliver(Courier *courier, Request *request) {
    SDL_UnlockMutex(courier->mutex);
    sand_keep_failure(&request->parcel.failure, fetch(&courier->source, request));
    SDL_LockMutex(courier->mutex);
    sand_queue_push(&courier->deliveries, request);
    SDL_BroadcastCondition(courier->changed);
}

static int run(void *argument) {
    Courier *courier = argument;
    const uint32_t period = courier->poll_milliseconds;
    uint64_t next_look = SDL_GetTicks() + period;
    SDL_LockMutex(courier->mutex);
    while (!courier->stopping) {
        const uint64_t now = SDL_GetTicks();
        if (courier->must_look || (period > 0 && now >= next_look)) {
            look(courier);
            next_look = SDL_GetTicks() + period;
        } else if (courier->orders.first) {
            deliver(courier, sand_queue_pop(&courier->orders));
        } else {
            SDL_WaitConditionTimeout(courier->changed, courier->mutex, period > 0 ? (Sint32)(next_look - now) : -1);
        }
    }
    SDL_UnlockMutex(courier->mutex);
    return 0;
}

sand_Status sand_courier_start(Courier *courier, const sand_LoaderDesc *desc) {
    *courier = (Courier){.source = desc->source,
                         .poll_milliseconds = desc->source.refresh ? (uint32_t)ceilf(desc->poll_seconds * 1000) : 0,
                         .mutex = SDL_CreateMutex(),
                         .changed = SDL_CreateCondition()};
    if (courier->mutex && courier->changed) {
        courier->thread = SDL_CreateThread(run, "sandtable loader", courier);
    }
    ENSURE(courier->thread, SAND_ERROR_OUT_OF_MEMORY, "cannot start the loader's thread: %s", SDL_GetError());
    return SAND_OK;
}

static void raise_flag(Courier *courier, bool *flag) {
    SDL_LockMutex(courier->mutex);
    *flag = true;
    SDL_BroadcastCondition(courier->changed);
    SDL_UnlockMutex(courier->mutex);
}

void sand_courier_stop(Courier *courier) {
    raise_flag(courier, &courier->stopping);
    SDL_WaitThread(courier->thread, NULL);
    SDL_DestroyCondition(courier->changed);
    SDL_DestroyMutex(courier->mutex);
}

void sand_courier_send(Courier *courier, Request *request) {
    SDL_LockMutex(courier->mutex);
    sand_queue_push(&courier->orders, request);
    SDL_BroadcastCondition(courier->changed);
    SDL_UnlockMutex(courier->mutex);
}

Request *sand_courier_receive(Courier *courier, bool wait) {
    SDL_LockMutex(courier->mutex);
    while (wait && !courier->deliveries.first) {
        SDL_WaitCondition(courier->changed, courier->mutex);
    }
    Request *request = sand_queue_pop(&courier->deliveries);
    SDL_UnlockMutex(courier->mutex);
    return request;
}

void sand_courier_look(Courier *courier) {
    raise_flag(courier, &courier->must_look);
}

bool sand_courier_saw_change(Courier *courier, bool wait) {
    SDL_LockMutex(courier->mutex);
    while (wait && (courier->must_look || courier->looking)) {
        SDL_WaitCondition(courier->changed, courier->mutex);
    }
    const bool changed = courier->source_changed;
    courier->source_changed = false;
    SDL_UnlockMutex(courier->mutex);
    return changed;
}
