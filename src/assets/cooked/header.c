// What every cooked asset starts with.
#include "assets/cooked/layouts.h"

#define MAGIC 0x444e4153u // "SAND"

const char *sand_cooked_kind_name(CookedKind kind) {
    static const char *const names[] = {"texture",    "material", "mesh", "environment map",
                                        "height map", "recipe",   "stamp"};
    return names[kind];
}

static void code_header(Coder *coder, Cooked *cooked) {
    uint32_t magic = MAGIC;
    uint32_t version = COOKED_VERSION;
    sand_code_u32(coder, &magic);
    EXPECT(coder, magic == MAGIC, "it is not an asset that Sandtable cooked");
    sand_code_u32(coder, &version);
    if (sand_coding(coder) && version != COOKED_VERSION) {
        coder->status =
            FAIL(SAND_ERROR_UNSUPPORTED, "it was cooked in version %u of the format, not %d: cook again", version,
                 COOKED_VERSION);
    }
    CODE_NUMBER(coder, cooked->kind, 0, COOKED_KIND_COUNT - 1, "its kind");
    static const uint32_t link_counts[COOKED_KIND_COUNT][2] = {[COOKED_TEXTURE] = {0, ORIGIN_LINKS},
                                                               [COOKED_MATERIAL] = {SAND_MAP_COUNT, SAND_MAP_COUNT},
                                                               [COOKED_MESH] = {1, MAX_LINKS},
                                                               [COOKED_RECIPE] = {1, MAX_LINKS},
                                                               [COOKED_STAMP] = {1, 1}};
    const uint32_t *range = link_counts[sand_coding(coder) ? cooked->kind : 0];
    CODE_NUMBER(coder, cooked->link_count, range[0], range[1], "its count of links");
    const uint8_t *links = (const uint8_t *)cooked->links;
    sand_code_span(coder, &links, cooked->link_count * sizeof(sand_Guid));
    cooked->links = (const sand_Guid *)links;
}

sand_Status sand_cooked_open(Bytes bytes, Cooked *cooked) {
    Coder coder = {.input = bytes};
    *cooked = (Cooked){0};
    code_header(&coder, cooked);
    cooked->body = coder.input;
    return coder.status;
}

Coder sand_start_writing(Memory *memory, CookedKind kind, const sand_Guid *links, size_t link_count, Blob *blob) {
    Coder coder = {memory, .output = blob};
    code_header(&coder, &(Cooked){kind, (uint32_t)link_count, .links = links});
    return coder;
}

Coder sand_start_reading(Memory *memory, CookedKind kind, const Cooked *cooked) {
    Coder coder = {memory, .input = cooked->body};
    EXPECT(&coder, cooked->kind == kind, "it is a cooked %s, not a cooked %s", sand_cooked_kind_name(cooked->kind),
           sand_cooked_kind_name(kind));
    return coder;
}
