// Turning calls into bytes.
#pragma once

#include "recording/calls.h"
#include "recording/table.h"

// Zeroed is empty, but for the memory.
typedef struct Encoder {
    Memory *memory;
    ARRAY(uint8_t) bytes;
    Table tables[CALL_KINDS];
    uint32_t numbers[CALL_KINDS]; // By which the file names each, plus 1; 0 until it has been declared.
    uint32_t declared;
} Encoder;

// Appends to the bytes. After a failure, the encoder can only be freed.
sand_Status sand_encode_call(Encoder *encoder, CallKind kind, const Call *call);
void sand_encoder_free(Encoder *encoder);
