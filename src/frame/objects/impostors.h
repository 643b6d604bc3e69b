// Choosing between a mesh and its impostor, and among the impostor's cards.
#pragma once

#include "assets/impostors/impostor.h"
#include "frame/objects/pace.h"

// Beside an object's level and pace in the level memory. Those go on changing underneath it.
enum { IMPOSTOR_BIT = 1 << 6 };

// The quality, worked out for one frame.
typedef struct ImpostorRule {
    bool enabled;
    // The size of a pixel, in a mesh's units, from which one unit of error is allowed, and likewise of diameter.
    float per_error, per_diameter;
    float hysteresis;
} ImpostorRule;

ImpostorRule sand_impostor_rule(const sand_Quality *quality);

// `level` and `before` are its bytes of the level memory, and `pixel` is a pixel's size in the mesh's units.
bool sand_choose_impostor(const ImpostorRule *rule, const Mesh *mesh, const Sighting *sighting, float blend,
                          float pixel, uint8_t level, uint8_t before);

// Where a list is seen from: the origin, or far off against `forward`.
typedef struct Vantage {
    Vec3 forward;
    bool perspective;
    bool of_sun;
} Vantage;

static inline Vantage sand_lens_vantage(const Lens *lens) {
    return (Vantage){lens->forward, lens->perspective, false};
}

// The section of an impostor that faces it.
uint32_t sand_facing_card(const Mesh *cards, const Instance *instance, Vantage vantage);

// Zeroed is empty.
typedef struct Dealer {
    ARRAY(uint8_t) cards;
    ARRAY(uint32_t) entries;
} Dealer;

typedef struct Deal {
    const World *world; // For its memory and jobs.
    const Mesh *cards;
    const Instance *instances;
    Vantage vantage;
    uint32_t *entries;
    uint32_t entry_count;
} Deal;

// Sorts the entries by their cards, keeping their order otherwise, and counts each card's.
sand_Status sand_deal_cards(Dealer *dealer, const Deal *deal, uint32_t counts[IMPOSTOR_CARDS]);
void sand_dealer_free(Dealer *dealer, Memory *memory);
