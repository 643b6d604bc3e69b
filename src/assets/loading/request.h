// One asset that a loader keeps up to date. It goes to the courier and back, and whoever has it may use its parcel.
#pragma once

#include "assets/loading/replace.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/loader.h>

// A cooked asset. Once it is installed, only its GUID and version are kept.
typedef struct Piece {
    sand_Guid guid;
    uint64_t version;
    void *data; // SDL's.
    Cooked cooked;
} Piece;

typedef struct Failure {
    sand_Status status;
    char message[1024];
} Failure;

// Keeps this thread's message, if `status` is a failure.
static inline void sand_keep_failure(Failure *failure, sand_Status status) {
    failure->status = status;
    SDL_strlcpy(failure->message, status == SAND_OK ? "" : sand_error_message(), sizeof failure->message);
}

enum { PIECE_STAMP = 1, PIECE_EDITION, TEXTURE_PIECES };

typedef struct Parcel {
    // SDL's. The asset; and then for a mesh the material of each link, or for a texture its stamp and, if that
    // tells of another edition, that one.
    Piece *pieces;
    uint32_t piece_count;
    bool unchanged; // Nothing was read, since all is as it was the time before.
    Failure failure;
} Parcel;

typedef struct Request {
    struct Request *next; // In a queue.
    Parcel parcel;
    CookedKind kind;

    // The renderer's thread alone uses these.
    AssetHandle handle;
    sand_AssetState state;
    bool for_host; // Else it is a texture that only materials use.
    bool reported;

    char name[]; // A GUID is spelt as sand_guid_text() does.
} Request;

// Zeroed is empty.
typedef struct Queue {
    Request *first, *last;
} Queue;

static inline void sand_queue_push(Queue *queue, Request *request) {
    request->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = request;
    queue->last = request;
}

// Null if it is empty.
static inline Request *sand_queue_pop(Queue *queue) {
    Request *request = queue->first;
    queue->first = request ? request->next : NULL;
    return request;
}

// In courier.c.
void sand_parcel_drop_bytes(Parcel *parcel);
