#include "replay/decode.h"

#include "base/handles.h"
#include "base/input.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

// No kind of handle has more than scenery may.
#define MAX_HANDLE_INDEX SAND_MAX_OBJECTS

static size_t bytes_left(const Decoder *decoder) {
    return (size_t)(decoder->end - decoder->next);
}

static sand_Status get_numbers(Decoder *decoder, uint32_t *numbers, uint32_t count) {
    const uint8_t *next = decoder->next;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = 0;
        for (uint32_t shift = 0, byte = 128; byte >= 128; shift += 7) {
            VALID(next < decoder->end && shift < 32, "a number is cut off or too long");
            byte = *next++;
            number |= (byte & 127) << shift;
        }
        numbers[i] = number;
    }
    decoder->next = next;
    return SAND_OK;
}

static sand_Status get_text(Decoder *decoder, size_t limit, const char **text) {
    const uint8_t *end = memchr(decoder->next, 0, SDL_min(limit, bytes_left(decoder)));
    VALID(end, "some text is cut off or too long");
    *text = (const char *)decoder->next;
    decoder->next = end + 1;
    return SAND_OK;
}

static sand_Status get_block(Decoder *decoder, uint32_t *mode, uint32_t *codes, uint32_t count) {
    TRY(get_numbers(decoder, mode, 1));
    VALID(*mode <= BLOCK_MOVING, "a block's mode is unknown");
    if (*mode == BLOCK_SAME) {
        memset(codes, 0, count * sizeof *codes);
        return SAND_OK;
    }
    return get_numbers(decoder, codes, count);
}

static sand_Status refuse_newer(const char *subject, const char *name) {
    return FAIL(SAND_ERROR_UNSUPPORTED, "it has a %s \"%s\", which needs a later release of Sandtable", subject,
                name);
}

// NOLINTBEGIN(misc-no-recursion): the schemas bound its depth.
// Brings the columns that the file has to the front, in its order.
static sand_Status get_columns(Decoder *decoder, Table *table) {
    uint32_t count = 0;
    TRY(get_numbers(decoder, &count, 1));
    VALID(count > 0, "a table has no columns");
    for (table->column_count = 0; table->column_count < count; table->column_count++) {
        const char *name = NULL;
        TRY(get_text(decoder, COLUMN_NAME_SIZE, &name));
        Column *place = &table->columns.items[table->column_count];
        Column *end = table->columns.items + table->columns.count;
        Column *found = place;
        while (found < end && strcmp(found->name, name) != 0) {
            found++;
        }
        TRY(found < end ? SAND_OK : refuse_newer("field", name));
        SWAP(*place, *found);
        TRY(place->table ? get_columns(decoder, place->table) : SAND_OK);
    }
    return SAND_OK;
}
// NOLINTEND(misc-no-recursion)

static sand_Status get_declaration(Decoder *decoder) {
    const char *name = NULL;
    TRY(get_text(decoder, COLUMN_NAME_SIZE, &name));
    for (int kind = 0; kind < CALL_KINDS; kind++) {
        if (strcmp(sand_call_schemas[kind].name, name) == 0) {
            VALID(!decoder->tables[kind].schema, "the call \"%s\" is declared twice", name);
            decoder->kinds[decoder->declared++] = (CallKind)kind;
            TRY(sand_table_init(&decoder->tables[kind], decoder->memory, &sand_call_schemas[kind]));
            return get_columns(decoder, &decoder->tables[kind]);
        }
    }
    return refuse_newer("call", name);
}

static sand_Status get_sources(Decoder *decoder, Table *table, uint32_t row_count) {
    TRY(ARRAY_RESIZE(decoder->memory, &table->sources, row_count));
    uint32_t next = 0;
    for (uint32_t first = 0; first < row_count; first += BLOCK_ROWS) {
        const uint32_t count = SDL_min(BLOCK_ROWS, row_count - first);
        uint32_t *sources = &table->sources.items[first];
        if (table->row_count == 0) {
            memset(sources, 0xff, count * sizeof *sources);
            continue;
        }
        TRY(get_block(decoder, &(uint32_t){0}, sources, count));
        for (uint32_t i = 0; i < count; i++) {
            if (sources[i] == SOURCE_NONE) {
                sources[i] = NO_ROW;
                continue;
            }
            sources[i] = sources[i] == SOURCE_NEXT ? next : next + unzigzag(sources[i] - SOURCE_NONE);
            VALID(sources[i] < table->row_count, "a row is coded against one that does not exist");
            next = sources[i] + 1;
        }
    }
    return SAND_OK;
}

// Until its items are read, a pointer that is not null points at itself.
static void store_words(FieldKind kind, uint8_t *at, size_t stride, uint32_t count, const uint32_t *words) {
    if (kind >= FIELD_TABLE) {
        for (uint32_t i = 0; i < count; i++, at += stride) {
            *(const void **)(void *)at = words[i] != 0 ? at : NULL;
        }
    } else if (kind == FIELD_FLAG || kind == FIELD_BYTE) {
        for (uint32_t i = 0; i < count; i++) {
            at[i * stride] = kind == FIELD_FLAG ? words[i] != 0 : (uint8_t)words[i];
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            memcpy(at + i * stride, &words[i], sizeof *words);
        }
    }
}

static sand_Status get_column_block(Decoder *decoder, Table *table, size_t index, uint32_t first) {
    const Column *column = &table->columns.items[index];
    const size_t stride = table->schema->size;
    const Block block = sand_table_block(table, index, first);
    uint32_t mode = 0;
    uint32_t words[BLOCK_ROWS];
    TRY(get_block(decoder, &mode, words, block.count));
    const uint32_t moves = mode == BLOCK_MOVING ? UINT32_MAX : 0;
    for (uint32_t i = 0, above = 0; i < block.count; above = words[i++]) {
        const Cell base = sand_base_cell(&block, i, above);
        words[i] = base.word + (base.change & moves) + unzigzag(words[i]);
        sand_keep_cell(&block, i, base, words[i]);
    }
    store_words(column->kind, table->rows.items + first * stride + column->offset, stride, block.count, words);
    return SAND_OK;
}

// NOLINTBEGIN(misc-no-recursion): the schemas bound its depth.
static sand_Status get_table(Decoder *decoder, Table *table, uint32_t row_count);

static sand_Status get_pointed(Decoder *decoder, const Column *column, uint8_t *row) {
    const void **pointer = (const void **)(void *)(row + column->offset);
    if (!*pointer) {
        return SAND_OK;
    }
    if (column->kind == FIELD_TEXT) {
        return get_text(decoder, column->field->limit, (const char **)pointer);
    }
    const uint64_t length = sand_column_length(column, row);
    VALID(length <= column->field->limit, "%s has more than %u items", column->name, column->field->limit);
    if (column->table) {
        TRY(get_table(decoder, column->table, (uint32_t)length));
        *pointer = column->table->rows.items;
        return SAND_OK;
    }
    VALID(length <= bytes_left(decoder), "%s is cut off", column->name);
    for (size_t i = 0; column->kind == FIELD_FLAGS && i < length; i++) {
        VALID(decoder->next[i] <= 1, "%s has a flag that is neither true nor false", column->name);
    }
    *pointer = decoder->next;
    decoder->next += length;
    return SAND_OK;
}

// A handle that the recording never made becomes a stale one, since no live generation is even.
static Handle translate(const Decoder *decoder, FieldKind kind, Handle handle) {
    const Alias *alias = sand_decoder_find(decoder, kind, handle.index);
    if (alias && alias->generation == handle.generation) {
        return alias->own;
    }
    return (Handle){0, HANDLE_NULL(handle) ? 0 : 2};
}

static sand_Status finish_column(Decoder *decoder, const Table *table, const Column *column) {
    for (size_t at = 0; at < table->rows.count; at += table->schema->size) {
        if (column->kind < HANDLE_KINDS) {
            Handle handle;
            memcpy(&handle, &table->rows.items[at + column->offset], sizeof handle);
            handle = translate(decoder, column->kind, handle);
            memcpy(&table->rows.items[at + column->offset], &handle, sizeof handle);
        } else {
            TRY(get_pointed(decoder, column, &table->rows.items[at]));
        }
    }
    return SAND_OK;
}

// Fields that the file lacks keep their defaults. There is room for a row even if there is none, so as not to be
// null.
static sand_Status set_defaults(Table *table, Memory *memory, uint32_t row_count) {
    const size_t size = table->schema->size;
    table->rows.count = 0;
    TRY(ARRAY_RESERVE(memory, &table->rows, SDL_max(row_count, 1) * size));
    table->rows.count = row_count * size;
    memset(table->rows.items, 0, table->rows.count);
    for (uint32_t row = 0;
         table->column_count < table->columns.count && table->schema->set_default && row < row_count; row++) {
        table->schema->set_default(&table->rows.items[row * size]);
    }
    return SAND_OK;
}

static sand_Status get_table(Decoder *decoder, Table *table, uint32_t row_count) {
    uint32_t kept = 0;
    TRY(get_numbers(decoder, &kept, 1));
    VALID(row_count / BLOCK_ROWS * table->column_count <= bytes_left(decoder), "a table is cut off");
    TRY(set_defaults(table, decoder->memory, row_count));
    TRY(ARRAY_RESIZE(decoder->memory, &table->spare, kept ? table->column_count * row_count : 0));
    TRY(get_sources(decoder, table, row_count));
    for (uint32_t first = 0; first < row_count; first += BLOCK_ROWS) {
        for (size_t i = 0; i < table->column_count; i++) {
            TRY(get_column_block(decoder, table, i, first));
        }
    }
    SWAP(table->cells, table->spare);
    table->row_count = kept ? row_count : 0;

    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns.items[i];
        TRY(column->kind < HANDLE_KINDS || sand_is_pointer(column) ? finish_column(decoder, table, column)
                                                                   : SAND_OK);
    }
    return SAND_OK;
}
// NOLINTEND(misc-no-recursion)

sand_Status sand_decode_call(Decoder *decoder, CallKind *kind, const Call **call) {
    uint32_t number = 0;
    TRY(get_numbers(decoder, &number, 1));
    VALID(number <= decoder->declared, "call %u has not been declared", number);
    TRY(number == decoder->declared ? get_declaration(decoder) : SAND_OK);
    *kind = decoder->kinds[number];
    TRY(get_table(decoder, &decoder->tables[*kind], 1));
    *call = (const Call *)(const void *)decoder->tables[*kind].rows.items;
    return SAND_OK;
}

sand_Status sand_decoder_claim(Decoder *decoder, FieldKind kind, Handle made, Alias **alias) {
    VALID(made.index <= MAX_HANDLE_INDEX && made.generation != 0, "it makes a handle that cannot exist");
    const size_t count = SDL_max(decoder->aliases[kind].count, made.index + 1);
    TRY(ARRAY_RESIZE_ZEROED(decoder->memory, &decoder->aliases[kind], count));
    *alias = &decoder->aliases[kind].items[made.index];
    return SAND_OK;
}

Alias *sand_decoder_find(const Decoder *decoder, FieldKind kind, uint32_t index) {
    Alias *alias = index < decoder->aliases[kind].count ? &decoder->aliases[kind].items[index] : NULL;
    return alias && !HANDLE_NULL(alias->own) ? alias : NULL;
}

void sand_decoder_free(Decoder *decoder) {
    for (int kind = 0; kind < CALL_KINDS; kind++) {
        sand_table_free(&decoder->tables[kind], decoder->memory);
    }
    for (int kind = 0; kind < HANDLE_KINDS; kind++) {
        ARRAY_FREE(decoder->memory, &decoder->aliases[kind]);
    }
    decoder->declared = 0;
    decoder->next = decoder->end = NULL;
}
