// Turning a recording's bytes back into calls. It checks their lengths, and leaves their values to the public
// functions, which check them as they do a game's.
#pragma once

#include "recording/calls.h"
#include "recording/table.h"

// A handle of the game's, and the replay's own that stands for it. Zeroed is none.
typedef struct Alias {
    uint32_t generation;
    Handle own;
} Alias;

// Zeroed is empty, but for the memory.
typedef struct Decoder {
    Memory *memory;
    const uint8_t *next, *end;
    Table tables[CALL_KINDS];
    CallKind kinds[CALL_KINDS]; // By the file's numbers.
    uint32_t declared;
    ARRAY(Alias) aliases[HANDLE_KINDS]; // By the game's indices.
} Decoder;

// Takes a call from between `next` and `end`. It points into those bytes, and into the decoder until the next call
// of its kind. Its handles, but for Call.handle, are the replay's own. After a failure, the decoder can only be
// freed.
sand_Status sand_decode_call(Decoder *decoder, CallKind *kind, const Call **call);

// Finds or makes the place for the alias of a handle that is about to be made.
sand_Status sand_decoder_claim(Decoder *decoder, FieldKind kind, Handle made, Alias **alias);

// Null unless something that the game has in this slot has been made.
Alias *sand_decoder_find(const Decoder *decoder, FieldKind kind, uint32_t index);

void sand_decoder_free(Decoder *decoder);
