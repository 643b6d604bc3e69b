#include "import/gltf/levels.h"

#include <SDL3/SDL_stdinc.h>

enum { NUMBERS = 32 };

// A name without its level: "Tank" of "Tank_LOD1.001".
typedef struct Tag {
    const char *stem;
    size_t stem_size;
    uint32_t number; // Or EVERY_LEVEL.
} Tag;

static size_t skip_digits_back(const char *text, size_t end) {
    while (end > 0 && SDL_isdigit((unsigned char)text[end - 1])) {
        end--;
    }
    return end;
}

static Tag read_tag(const json_t *json) {
    const char *name = json_string_value(sand_field(json, "name"));
    name = name ? name : "";
    size_t end = strlen(name);
    size_t digits = skip_digits_back(name, end);
    if (digits > 0 && digits < end && name[digits - 1] == '.') { // Blender's number for a copy.
        end = digits - 1;
        digits = skip_digits_back(name, end);
    }
    const size_t word = strlen("LOD");
    const bool is_tagged = digits < end && end - digits <= 2 && digits >= word &&
                           SDL_strncasecmp(name + digits - word, "LOD", word) == 0 &&
                           (digits == word || strchr("_-. ", name[digits - word - 1])) &&
                           SDL_atoi(name + digits) < NUMBERS;
    if (!is_tagged) {
        return (Tag){name, strlen(name), EVERY_LEVEL};
    }
    return (Tag){name, digits == word ? 0 : digits - word - 1, (uint32_t)SDL_atoi(name + digits)};
}

static int compare_stems(const void *first, const void *second) {
    const Tag *a = first;
    const Tag *b = second;
    return a->stem_size != b->stem_size ? (a->stem_size < b->stem_size ? -1 : 1)
                                        : memcmp(a->stem, b->stem, a->stem_size);
}

static bool is_drawn(const Node *node) {
    return node->in_scene && sand_field(node->json, "mesh");
}

// A node's own name counts first, then its ancestors', then its mesh's.
static void tag_nodes(const Document *document, const Hierarchy *hierarchy, Tag *tags) {
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        const uint32_t index = hierarchy->order[i];
        const Node *node = &hierarchy->nodes[index];
        tags[index] = read_tag(node->json);
        if (tags[index].number == EVERY_LEVEL && node->parent != ABSENT &&
            tags[node->parent].number != EVERY_LEVEL) {
            tags[index] = tags[node->parent];
        }
    }
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        uint32_t mesh = ABSENT;
        if (tags[i].number == EVERY_LEVEL && sand_field_whole(hierarchy->nodes[i].json, "mesh", &mesh) == SAND_OK) {
            const Tag tag = read_tag(json_array_get(document->lists[LIST_MESHES], mesh));
            tags[i] = tag.number == EVERY_LEVEL ? tags[i] : tag;
        }
    }
}

// Beside Tank_LOD1, a plain Tank is the full detail.
static sand_Status tag_originals(Document *document, const Hierarchy *hierarchy, Tag *tags) {
    Tag *coarser;
    size_t count = 0;
    TRY(ARENA_NEW(&document->arena, coarser, hierarchy->node_count));
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        if (is_drawn(&hierarchy->nodes[i]) && tags[i].number != EVERY_LEVEL && tags[i].number > 0 &&
            tags[i].stem_size > 0) {
            coarser[count++] = tags[i];
        }
    }
    SDL_qsort(coarser, count, sizeof *coarser, compare_stems);
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        if (tags[i].number == EVERY_LEVEL &&
            SDL_bsearch(&tags[i], coarser, count, sizeof *coarser, compare_stems)) {
            tags[i].number = 0;
        }
    }
    return SAND_OK;
}

sand_Status sand_gltf_levels(Document *document, const Hierarchy *hierarchy, Levels *levels) {
    Tag *tags;
    TRY(ARENA_NEW(&document->arena, tags, hierarchy->node_count));
    TRY(ARENA_NEW(&document->arena, levels->of_node, hierarchy->node_count));
    tag_nodes(document, hierarchy, tags);
    TRY(tag_originals(document, hierarchy, tags));

    uint32_t used = 0;
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        used |= is_drawn(&hierarchy->nodes[i]) && tags[i].number != EVERY_LEVEL ? 1u << tags[i].number : 0;
    }
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        const uint32_t number = tags[i].number;
        levels->of_node[i] =
            number == EVERY_LEVEL ? number : (uint32_t)__builtin_popcount(used & ((1u << number) - 1));
    }
    levels->count = (uint32_t)SDL_max(__builtin_popcount(used), 1);
    AT_MOST(levels->count, SAND_MAX_LEVELS, "levels of detail");
    return SAND_OK;
}
