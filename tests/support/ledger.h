// An allocator that counts, and that refuses the calls that a test picks.
#pragma once

#include <sandtable/base.h>

typedef struct Ledger {
    uint64_t calls, refusals;
    uint64_t refused_call; // Counted from 0. UINT64_MAX refuses none.
    uint64_t period;       // Calls from one refusal to the next, or 0 to refuse only once.
    size_t bytes;          // Held now.
} Ledger;

// The ledger must outlive the renderer.
sand_Allocator ledger_allocator(Ledger *ledger);

// Only one allocation is refused, so a second try must succeed.
#define RETRY(call)                                                                                                \
    do {                                                                                                           \
        const sand_Status first_try = (call);                                                                      \
        assert_ok(first_try == SAND_ERROR_OUT_OF_MEMORY ? (call) : first_try);                                     \
    } while (0)
