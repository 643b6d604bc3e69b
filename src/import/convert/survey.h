// A look over a file before Assimp gets it. Assimp takes a stack frame for each level of nesting, follows a
// hierarchy round in circles, and allocates by whatever a count says.
#pragma once

#include "import/convert/convert.h"

// docs/models.md states these limits.
enum { MAX_NESTING = 512, MAX_CONVERTED_NODES = 1 << 17 };

// Between two nodes, by their keys. The root's is 0.
typedef struct Link {
    uint64_t parent, child;
} Link;

typedef struct Survey {
    Memory *memory;
    ARRAY(uint64_t) nodes; // A link to anything else is ignored.
    ARRAY(Link) links;
    uint64_t visits, array_bytes;
} Survey;

// Text must be in UTF-8.
sand_Status sand_survey_model(Memory *memory, Format format, Bytes file);

// For the three that follow.
sand_Status sand_survey_node(Survey *survey, uint64_t key);
sand_Status sand_survey_link(Survey *survey, uint64_t parent, uint64_t child);

sand_Status sand_survey_binary_fbx(Survey *survey, Bytes file);
sand_Status sand_survey_text_fbx(Survey *survey, Bytes text);
sand_Status sand_survey_collada(Survey *survey, Bytes text);

// For sorting keys, and structs that start with one.
static inline int compare_keys(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static inline bool is_binary_fbx(Bytes bytes) {
    return bytes_start_with(bytes, "Kaydara FBX Binary");
}

static inline bool bytes_are(Bytes bytes, const char *word) {
    return bytes.size == strlen(word) && bytes_start_with(bytes, word);
}

// Takes off the front of `text` all that comes before the next `end`, and that too.
static inline Bytes take_until(Bytes *text, uint8_t end) {
    const uint8_t *found = memchr(text->data, end, text->size);
    const Bytes taken = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = bytes_from(*text, taken.size + (found != NULL));
    return taken;
}

// The digits at the start, after any spaces and sign. It wraps round as Assimp's does.
static inline uint64_t leading_number(Bytes text) {
    while (text.size > 0 && (text.data[0] <= ' ' || text.data[0] == '+')) {
        text = bytes_from(text, 1);
    }
    const bool is_negative = bytes_start_with(text, "-");
    uint64_t number = 0;
    for (size_t i = is_negative; i < text.size && text.data[i] >= '0' && text.data[i] <= '9'; i++) {
        number = number * 10 + (uint64_t)(text.data[i] - '0');
    }
    return is_negative ? 0 - number : number;
}
