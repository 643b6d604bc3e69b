// Just enough of XML to find tags and their attributes. Assimp says what is wrong with the syntax.
#include "import/convert/survey.h"

#include <SDL3/SDL_stdinc.h>

typedef struct Tag {
    Bytes name, id, url, source, type;
    uint64_t count, offset, stride;
    bool is_empty; // It closes itself.
} Tag;

// The last array of numbers or of joints' names, and the accessor that reads it.
typedef struct Reading {
    Tag array, accessor;
    uint64_t width; // Of the accessor's parameters so far.
} Reading;

enum { MAX_ACCESSOR_WIDTH = 16 };

// Nodes are keyed by their numbers, and ids by hashes that lie above those.
static uint64_t key_of(Bytes id) {
    return (uint64_t)(SDL_murmur3_32(id.data, id.size, 1) | 1) << 32 | SDL_murmur3_32(id.data, id.size, 2);
}

static bool skip_section(Bytes *text, const char *start, const char *end) {
    if (!bytes_start_with(*text, start)) {
        return false;
    }
    while (text->size > 0 && !bytes_start_with(*text, end)) {
        *text = bytes_from(*text, 1);
    }
    return true;
}

static bool ends_name(uint8_t c) {
    return c <= ' ' || c == '=' || c == '/' || c == '>' || c == '"' || c == '\'';
}

static Bytes take_name(Bytes *text) {
    Bytes name = {text->data, 0};
    while (name.size < text->size && !ends_name(name.data[name.size])) {
        name.size++;
    }
    *text = bytes_from(*text, name.size);
    return name;
}

static Tag take_tag(Bytes *text) {
    Tag tag = {.name = take_name(text), .stride = 1};
    Bytes key = {0};
    while (text->size > 0 && text->data[0] != '>') {
        const uint8_t c = text->data[0];
        tag.is_empty = c == '/';
        if (!ends_name(c)) {
            key = take_name(text);
            continue;
        }
        *text = bytes_from(*text, 1);
        if (c == '"' || c == '\'') {
            const Bytes value = take_until(text, c);
            tag.id = bytes_are(key, "id") ? value : tag.id;
            tag.url = bytes_are(key, "url") ? value : tag.url;
            tag.source = bytes_are(key, "source") ? value : tag.source;
            tag.type = bytes_are(key, "type") ? value : tag.type;
            tag.count = bytes_are(key, "count") ? leading_number(value) : tag.count;
            tag.offset = bytes_are(key, "offset") ? leading_number(value) : tag.offset;
            tag.stride = bytes_are(key, "stride") ? leading_number(value) : tag.stride;
        }
    }
    return tag;
}

// `node` is the one that the tag is in, and becomes the tag's own if it starts one. An id stands between a node
// and what refers to it, since exporters do not always keep ids apart.
static sand_Status note_tag(Survey *survey, const Tag *tag, uint64_t *node) {
    if (bytes_are(tag->name, "instance_node") && bytes_start_with(tag->url, "#")) {
        const uint64_t id = key_of(bytes_from(tag->url, 1));
        TRY(sand_survey_node(survey, id));
        return sand_survey_link(survey, *node, id);
    }
    if (!bytes_are(tag->name, "node") && !bytes_are(tag->name, "visual_scene")) {
        return SAND_OK;
    }
    const uint64_t parent = *node;
    *node = survey->nodes.count + 1;
    TRY(sand_survey_node(survey, *node));
    TRY(tag->id.size > 0 ? sand_survey_link(survey, key_of(tag->id), *node) : SAND_OK);
    return sand_survey_link(survey, parent, *node);
}

// Assimp reads wherever an accessor says.
static sand_Status check_accessor(Reading *reading, const Tag *tag, bool in_controller) {
    if (bytes_are(tag->name, "float_array") ||
        (in_controller && (bytes_are(tag->name, "Name_array") || bytes_are(tag->name, "IDREF_array")))) {
        reading->array = *tag;
    }
    if (!bytes_are(tag->name, "param")) {
        const bool reads = bytes_are(tag->name, "accessor") && bytes_start_with(tag->source, "#") &&
                           key_of(bytes_from(tag->source, 1)) == key_of(reading->array.id);
        reading->accessor = reads ? *tag : (Tag){0};
        reading->width = 0;
    } else {
        reading->width += bytes_are(tag->type, "float4x4") ? 16 : 1;
    }
    const Tag *accessor = &reading->accessor;
    const double end = (double)accessor->offset + ((double)accessor->count - 1) * (double)accessor->stride +
                       (double)SDL_max(reading->width, 1);
    VALID(accessor->count == 0 || (end <= (double)reading->array.count && reading->width <= MAX_ACCESSOR_WIDTH),
          "bad Collada: an accessor does not fit its array");
    return SAND_OK;
}

// Assimp never gets past any other character in one. `rest` starts at the tag's end.
static sand_Status check_indices(const Tag *tag, Bytes rest) {
    if (bytes_are(tag->name, "p") || bytes_are(tag->name, "v") || bytes_are(tag->name, "vcount")) {
        const Bytes list = take_until(&rest, '<');
        for (size_t i = 1; i < list.size; i++) {
            VALID(SDL_isdigit(list.data[i]) || strchr(" \t\r\n-+", list.data[i]),
                  "bad Collada: a list of indices holds other than whole numbers");
        }
    }
    return SAND_OK;
}

// `rest` starts at the end of the tag that holds them.
static uint64_t count_words(Bytes rest) {
    const Bytes list = take_until(&rest, '<');
    uint64_t count = 0;
    for (size_t i = 1; i < list.size; i++) {
        count += list.data[i] > ' ' && (i == 1 || list.data[i - 1] <= ' ');
    }
    return count;
}

// Assimp reads past a list of counts that is missing or cut off. `owner` is the last tag that was not an input.
static sand_Status check_counts(Tag *owner, const Tag *tag, Bytes rest) {
    if (bytes_are(owner->name, "polylist") && bytes_are(tag->name, "p")) {
        VALID(owner->count == 0, "bad Collada: a polylist has no vcount before its indices");
    }
    if (bytes_are(owner->name, "vertex_weights") && bytes_are(tag->name, "vcount")) {
        VALID(count_words(rest) <= owner->count, "bad Collada: a skin weights more vertices than it says");
    }
    if (!bytes_are(tag->name, "input")) {
        *owner = *tag;
    }
    return SAND_OK;
}

sand_Status sand_survey_collada(Survey *survey, Bytes text) {
    const size_t size = text.size;
    uint64_t nodes[MAX_NESTING + 1] = {0}; // What each open element is in.
    uint32_t depth = 0;
    Reading reading = {0};
    bool in_controller = false;
    Tag owner = {0};
    for (take_until(&text, '<'); text.size > 0; take_until(&text, '<')) {
        if (text.data[0] == '/') {
            depth -= depth > 0;
        } else if (!skip_section(&text, "!--", "-->") && !skip_section(&text, "![CDATA[", "]]>") &&
                   text.data[0] != '!' && text.data[0] != '?') {
            const Tag tag = take_tag(&text);
            VALID(tag.count <= size, "bad Collada: a count is larger than the file");
            AT_MOST(depth + 1, MAX_NESTING, "levels of nesting");
            nodes[depth + 1] = nodes[depth];
            TRY(note_tag(survey, &tag, &nodes[depth + 1]));
            in_controller =
                bytes_start_with(tag.name, "library_") ? bytes_are(tag.name, "library_controllers") : in_controller;
            TRY(check_accessor(&reading, &tag, in_controller));
            TRY(check_indices(&tag, text));
            TRY(check_counts(&owner, &tag, text));
            depth += !tag.is_empty;
        }
    }
    return SAND_OK;
}
