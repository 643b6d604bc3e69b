#include "import/convert/survey.h"

#include <SDL3/SDL_stdinc.h>

// An FBX file links every curve of every clip, too.
enum { MAX_LINKS = 1 << 21 };

sand_Status sand_survey_node(Survey *survey, uint64_t key) {
    AT_MOST(survey->nodes.count + 1, MAX_CONVERTED_NODES, "nodes");
    return ARRAY_PUSH(survey->memory, &survey->nodes, key);
}

sand_Status sand_survey_link(Survey *survey, uint64_t parent, uint64_t child) {
    AT_MOST(survey->links.count + 1, MAX_LINKS, "connections");
    return ARRAY_PUSH(survey->memory, &survey->links, (Link){parent, child});
}

static size_t first_link(const Survey *survey, uint64_t parent) {
    size_t low = 0;
    for (size_t high = survey->links.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (survey->links.items[middle].parent < parent) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static sand_Status visit(Survey *survey, uint64_t node, uint32_t depth) {
    AT_MOST(depth, MAX_NESTING, "levels of nodes, or a node is inside itself");
    AT_MOST(survey->visits++, MAX_CONVERTED_NODES, "nodes, counting each use");
    for (size_t i = first_link(survey, node); i < survey->links.count && survey->links.items[i].parent == node;
         i++) {
        TRY(visit(survey, survey->links.items[i].child, depth + 1));
    }
    return SAND_OK;
}

static sand_Status check_hierarchy(Survey *survey) {
    SDL_qsort(survey->nodes.items, survey->nodes.count, sizeof(uint64_t), compare_keys);
    size_t kept = 0;
    for (size_t i = 0; i < survey->links.count; i++) {
        const Link link = survey->links.items[i];
        if (SDL_bsearch(&link.child, survey->nodes.items, survey->nodes.count, sizeof(uint64_t), compare_keys)) {
            survey->links.items[kept++] = link;
        }
    }
    survey->links.count = kept;
    SDL_qsort(survey->links.items, kept, sizeof(Link), compare_keys);
    return visit(survey, 0, 0);
}

// Assimp makes a vertex of each corner.
static sand_Status survey_obj(Bytes text) {
    uint64_t corners = 0;
    uint64_t groups = 0;
    while (text.size > 0) {
        const Bytes line = take_until(&text, '\n');
        const uint8_t kind = line.size > 1 && line.data[1] <= ' ' ? line.data[0] : 0;
        groups += kind == 'o' || kind == 'g' || bytes_start_with(line, "usemtl");
        for (size_t i = 2; (kind == 'f' || kind == 'l' || kind == 'p') && i < line.size; i++) {
            corners += line.data[i - 1] <= ' ' && line.data[i] > ' ';
        }
        AT_MOST(corners, MAX_MODEL_VERTICES, "corners of faces");
        AT_MOST(groups, MAX_CONVERTED_NODES, "objects, groups and changes of material");
    }
    return SAND_OK;
}

// This also keeps Assimp from taking it for a zip archive, and inflating that. Some tools pad the end with zeros.
static bool is_text(Bytes text) {
    while (text.size > 0 && text.data[text.size - 1] == 0) {
        text.size--;
    }
    return !memchr(text.data, 0, text.size);
}

static sand_Status survey_file(Survey *survey, Format format, Bytes file) {
    if (is_binary_fbx(file)) {
        TRY_IN(sand_survey_binary_fbx(survey, file), "%s", "binary FBX");
        return check_hierarchy(survey);
    }
    VALID(is_text(file), "it is not %s: it is not text", format_name(format));
    if (format == FORMAT_OBJ) {
        return survey_obj(file);
    }
    TRY(format == FORMAT_FBX ? sand_survey_text_fbx(survey, file) : sand_survey_collada(survey, file));
    return check_hierarchy(survey);
}

sand_Status sand_survey_model(Memory *memory, Format format, Bytes file) {
    Survey survey = {.memory = memory};
    const sand_Status status = survey_file(&survey, format, file);
    ARRAY_FREE(memory, &survey.nodes);
    ARRAY_FREE(memory, &survey.links);
    return status;
}
