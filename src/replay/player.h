// Making a recording's calls again.
#pragma once

#include "replay/decode.h"

typedef struct Player {
    sand_Renderer *renderer;
    Decoder decoder;
    ARRAY(uint32_t) linked;
    const sand_Frame *frame; // The last that was decoded.
    sand_Quality quality;    // As recorded.
    sand_Battlefield battlefield;
    uint32_t made[HANDLE_KINDS]; // How many there are of each.
    uint32_t objects;
} Player;

// Decodes the next call and makes it. A frame or a quality is only kept.
sand_Status sand_player_step(Player *player, CallKind *kind);

// Destroys all that was made, and frees the player, which can then start again.
void sand_player_clear(Player *player);
