// Just enough of XML to find tags and their attributes. Assimp says what is wrong with the syntax.
#include "import/convert/survey.h"

#include <SDL3/SDL_stdinc.h>

typedef struct Tag {
    Bytes name, id, url, source, type, semantic;
    uint64_t count, offset, stride;
    bool is_empty; // It closes itself.
} Tag;

// The last array of numbers or of joints' names, and the accessor that reads it.
typedef struct Reading {
    Tag array, accessor;
    uint64_t width; // Of the accessor's parameters so far.
} Reading;

// How many items the thing with an id has.
typedef struct Tally {
    uint64_t key, count;
} Tally;

// A skin may come before its geometry or after it.
typedef struct Tallies {
    ARRAY(Tally) sources; // Since the geometry began, as exporters repeat their ids from one to the next.
    ARRAY(Tally) positions, weighted;   // Both by the geometry's id.
    uint64_t source, geometry, skinned; // The keys of those that are being read.
    uint64_t joints;                    // Of that skin, or 0 if they were not found.
} Tallies;

enum { MAX_ACCESSOR_WIDTH = 16 };

// Nodes are keyed by their numbers, and ids by hashes that lie above those.
static uint64_t key_of(Bytes id) {
    return (uint64_t)(SDL_murmur3_32(id.data, id.size, 1) | 1) << 32 | SDL_murmur3_32(id.data, id.size, 2);
}

// The key of what a reference names, or 0 if that is in another file.
static uint64_t target_of(Bytes url) {
    return bytes_start_with(url, "#") ? key_of(bytes_from(url, 1)) : 0;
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
            tag.semantic = bytes_are(key, "semantic") ? value : tag.semantic;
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
    const uint64_t id = target_of(tag->url);
    if (bytes_are(tag->name, "instance_node") && id != 0) {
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

// Assimp follows a controller's source until that is no controller. Their keys are kept apart from the nodes'.
static sand_Status note_controller(Survey *survey, const Tag *tag, uint64_t *controller) {
    const uint64_t apart = 1ull << 63;
    if (bytes_are(tag->name, "controller")) {
        *controller = key_of(tag->id) ^ apart;
        TRY(sand_survey_node(survey, *controller));
        return sand_survey_link(survey, 0, *controller);
    }
    const bool has_source = bytes_are(tag->name, "skin") || bytes_are(tag->name, "morph");
    return has_source ? sand_survey_link(survey, *controller, target_of(tag->source) ^ apart) : SAND_OK;
}

// Assimp reads wherever an accessor says.
static sand_Status check_accessor(Reading *reading, const Tag *tag, bool in_controller) {
    if (bytes_are(tag->name, "float_array") ||
        (in_controller && (bytes_are(tag->name, "Name_array") || bytes_are(tag->name, "IDREF_array")))) {
        reading->array = *tag;
    }
    if (!bytes_are(tag->name, "param")) {
        const bool reads = bytes_are(tag->name, "accessor") && target_of(tag->source) == key_of(reading->array.id);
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

// Assimp reads the missing list all the same.
static sand_Status check_polylist(bool *lacks_counts, const Tag *tag) {
    VALID(!*lacks_counts || !bytes_are(tag->name, "p"), "bad Collada: a polylist has no vcount before its indices");
    *lacks_counts =
        bytes_are(tag->name, "polylist") ? tag->count > 0 : *lacks_counts && !bytes_are(tag->name, "vcount");
    return SAND_OK;
}

// Forgets the sources that it passes, so that a file cannot make it search them again and again.
static uint64_t take_source(Tallies *tallies, Bytes url) {
    const uint64_t key = target_of(url);
    while (tallies->sources.count > 0) {
        const Tally tally = tallies->sources.items[--tallies->sources.count];
        if (tally.key == key) {
            return tally.count;
        }
    }
    return 0;
}

static sand_Status tally_tag(Tallies *tallies, Memory *memory, const Tag *tag) {
    if (bytes_are(tag->name, "geometry")) {
        tallies->geometry = key_of(tag->id);
        tallies->sources.count = 0;
    } else if (bytes_are(tag->name, "source")) {
        tallies->source = key_of(tag->id);
    } else if (bytes_are(tag->name, "skin")) {
        tallies->skinned = target_of(tag->source);
        tallies->joints = 0;
    } else if (bytes_are(tag->name, "accessor")) {
        return ARRAY_PUSH(memory, &tallies->sources, (Tally){tallies->source, tag->count});
    } else if (bytes_are(tag->name, "vertex_weights")) {
        return ARRAY_PUSH(memory, &tallies->weighted, (Tally){tallies->skinned, tag->count});
    } else if (bytes_are(tag->semantic, "POSITION")) {
        const Tally positions = {tallies->geometry, take_source(tallies, tag->source)};
        return positions.count > 0 ? ARRAY_PUSH(memory, &tallies->positions, positions) : SAND_OK;
    } else if (bytes_are(tag->semantic, "JOINT") && tallies->joints == 0) {
        tallies->joints = take_source(tallies, tag->source);
    }
    return SAND_OK;
}

// A skin's `v` holds pairs of a joint and a weight, and Assimp checks only the weights. A joint may be -1.
static sand_Status check_joints(uint64_t joints, const Tag *tag, Bytes rest) {
    const Bytes list = bytes_are(tag->name, "v") && joints > 0 ? take_until(&rest, '<') : (Bytes){0};
    uint64_t words = 0;
    for (size_t i = 1; i < list.size; i++) {
        const bool starts_word = list.data[i] > ' ' && (i == 1 || list.data[i - 1] <= ' ');
        const bool is_joint = starts_word && words++ % 2 == 0 && list.data[i] != '-';
        VALID(!is_joint || leading_number(bytes_from(list, i)) < joints,
              "bad Collada: a skin weights a joint that it lacks");
    }
    return SAND_OK;
}

// Assimp looks up every position's weights, however few the skin has.
static sand_Status check_skins(Tallies *tallies) {
    SDL_qsort(tallies->positions.items, tallies->positions.count, sizeof(Tally), compare_keys);
    for (size_t i = 0; i < tallies->weighted.count; i++) {
        const Tally *skin = &tallies->weighted.items[i];
        const Tally *mesh =
            SDL_bsearch(skin, tallies->positions.items, tallies->positions.count, sizeof(Tally), compare_keys);
        VALID(!mesh || skin->count >= mesh->count, "bad Collada: a skin weights fewer vertices than its mesh has");
    }
    return SAND_OK;
}

static sand_Status survey_tags(Survey *survey, Tallies *tallies, Bytes text) {
    const size_t size = text.size;
    uint64_t nodes[MAX_NESTING + 1] = {0}; // What each open element is in.
    uint32_t depth = 0;
    Reading reading = {0};
    bool in_controller = false;
    bool lacks_counts = false;
    uint64_t controller = 0;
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
            TRY(note_controller(survey, &tag, &controller));
            in_controller =
                bytes_start_with(tag.name, "library_") ? bytes_are(tag.name, "library_controllers") : in_controller;
            TRY(check_accessor(&reading, &tag, in_controller));
            TRY(check_indices(&tag, text));
            TRY(check_polylist(&lacks_counts, &tag));
            TRY(check_joints(tallies->joints, &tag, text));
            TRY(tally_tag(tallies, survey->memory, &tag));
            depth += !tag.is_empty;
        }
    }
    return check_skins(tallies);
}

sand_Status sand_survey_collada(Survey *survey, Bytes text) {
    Tallies tallies = {0};
    const sand_Status status = survey_tags(survey, &tallies, text);
    ARRAY_FREE(survey->memory, &tallies.sources);
    ARRAY_FREE(survey->memory, &tallies.positions);
    ARRAY_FREE(survey->memory, &tallies.weighted);
    return status;
}
