#include "recording/encode.h"

#include "base/digest.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

enum { MAX_NUMBER_BYTES = 5 };

typedef struct Rows {
    const uint8_t *first;
    uint32_t count;
    bool kept;
} Rows;

static sand_Status put_numbers(Encoder *encoder, const uint32_t *numbers, uint32_t count) {
    TRY(ARRAY_RESERVE(encoder->memory, &encoder->bytes, encoder->bytes.count + (size_t)count * MAX_NUMBER_BYTES));
    uint8_t *end = encoder->bytes.items + encoder->bytes.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = numbers[i];
        for (; number >= 128; number >>= 7) {
            *end++ = (uint8_t)(number | 128);
        }
        *end++ = (uint8_t)number;
    }
    encoder->bytes.count = (size_t)(end - encoder->bytes.items);
    return SAND_OK;
}

static sand_Status put_number(Encoder *encoder, uint32_t number) {
    return put_numbers(encoder, &number, 1);
}

static sand_Status put_bytes(Encoder *encoder, const void *bytes, size_t count) {
    TRY(ARRAY_RESIZE(encoder->memory, &encoder->bytes, encoder->bytes.count + count));
    memcpy(encoder->bytes.items + encoder->bytes.count - count, bytes, count);
    return SAND_OK;
}

static sand_Status put_text(Encoder *encoder, const char *text) {
    return put_bytes(encoder, text, strlen(text) + 1);
}

static sand_Status put_block(Encoder *encoder, BlockMode mode, const uint32_t *codes, uint32_t count) {
    TRY(put_number(encoder, mode));
    return put_numbers(encoder, codes, mode == BLOCK_SAME ? 0 : count);
}

// NOLINTBEGIN(misc-no-recursion): the schemas bound its depth.
static sand_Status declare_columns(Encoder *encoder, const Table *table) {
    TRY(put_number(encoder, (uint32_t)table->column_count));
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns.items[i];
        TRY(put_text(encoder, column->name));
        TRY(column->table ? declare_columns(encoder, column->table) : SAND_OK);
    }
    return SAND_OK;
}
// NOLINTEND(misc-no-recursion)

static uint64_t row_key(const Schema *schema, const uint8_t *row) {
    uint64_t key = 0;
    for (size_t at = 0; at < schema->key_size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, row + schema->key_offset + at, sizeof word);
        key = sand_digest(key, word);
    }
    return key;
}

// The bucket that has the last array's row of this key, or else an empty one.
static uint32_t *find_bucket(const Table *table, uint64_t key) {
    for (size_t at = key;; at++) {
        uint32_t *bucket = &table->buckets.items[at & (table->buckets.count - 1)];
        if (*bucket == NO_ROW || table->keys.items[*bucket] == key) {
            return bucket;
        }
    }
}

static sand_Status fill_buckets(Table *table, Memory *memory) {
    size_t count = 2;
    while (count < 2 * (size_t)table->row_count) {
        count *= 2;
    }
    TRY(ARRAY_RESIZE(memory, &table->buckets, count));
    memset(table->buckets.items, 0xff, ARRAY_BYTES(&table->buckets));
    for (uint32_t row = 0; row < table->row_count; row++) {
        *find_bucket(table, table->keys.items[row]) = row;
    }
    return SAND_OK;
}

// Objects come and go, which moves the rest to other rows.
static sand_Status match_keys(Table *table, Memory *memory, Rows rows) {
    TRY(ARRAY_RESIZE(memory, &table->spare_keys, rows.count));
    TRY(fill_buckets(table, memory));
    for (uint32_t row = 0, next = 0; row < rows.count; row++) {
        const uint64_t key = row_key(table->schema, rows.first + row * table->schema->size);
        const uint32_t source =
            next < table->row_count && table->keys.items[next] == key ? next : *find_bucket(table, key);
        table->spare_keys.items[row] = key;
        table->sources.items[row] = source;
        next = source != NO_ROW ? source + 1 : next;
    }
    SWAP(table->keys, table->spare_keys);
    return SAND_OK;
}

static sand_Status find_sources(Table *table, Memory *memory, Rows rows) {
    TRY(ARRAY_RESIZE(memory, &table->sources, rows.count));
    // A lone row is more like the last one than like nothing, whatever its key.
    if (table->schema->key_size > 0 && rows.kept) {
        TRY(match_keys(table, memory, rows));
        if (rows.count > 1) {
            return SAND_OK;
        }
    }
    for (uint32_t row = 0; row < rows.count; row++) {
        table->sources.items[row] = row < table->row_count ? row : NO_ROW;
    }
    return SAND_OK;
}

static sand_Status put_sources(Encoder *encoder, const Table *table) {
    uint32_t next = 0;
    for (size_t first = 0; first < table->sources.count; first += BLOCK_ROWS) {
        const uint32_t count = (uint32_t)SDL_min(BLOCK_ROWS, table->sources.count - first);
        uint32_t codes[BLOCK_ROWS];
        uint32_t any = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t source = table->sources.items[first + i];
            codes[i] = source == NO_ROW ? SOURCE_NONE
                       : source == next ? SOURCE_NEXT
                                        : zigzag(source - next) + SOURCE_NONE;
            next = source != NO_ROW ? source + 1 : next;
            any |= codes[i];
        }
        TRY(put_block(encoder, any ? BLOCK_CHANGED : BLOCK_SAME, codes, count));
    }
    return SAND_OK;
}

static const void *load_pointer(const uint8_t *at) {
    const void *pointer;
    memcpy((void *)&pointer, at, sizeof pointer);
    return pointer;
}

static void load_words(FieldKind kind, const uint8_t *at, size_t stride, uint32_t count, uint32_t *words) {
    if (kind == FIELD_FLAG || kind == FIELD_BYTE || kind >= FIELD_TABLE) {
        for (uint32_t i = 0; i < count; i++) {
            words[i] = kind >= FIELD_TABLE ? load_pointer(at + i * stride) != NULL : at[i * stride];
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&words[i], at + i * stride, sizeof *words);
    }
}

static int32_t significant_bits(uint32_t code) {
    return 32 - __builtin_clz(code | 1) - (code == 0);
}

// In whichever mode leaves fewer bits.
static sand_Status put_changes(Encoder *encoder, const Block *block, const uint32_t *words) {
    uint32_t changed[BLOCK_ROWS];
    uint32_t moving[BLOCK_ROWS];
    int32_t saved_bits = 0;
    for (uint32_t i = 0, above = 0; i < block->count; above = words[i++]) {
        const Cell base = sand_base_cell(block, i, above);
        changed[i] = zigzag(words[i] - base.word);
        moving[i] = zigzag(words[i] - base.word - base.change);
        saved_bits += significant_bits(changed[i]) - significant_bits(moving[i]);
    }
    return saved_bits > 0 ? put_block(encoder, BLOCK_MOVING, moving, block->count)
                          : put_block(encoder, BLOCK_CHANGED, changed, block->count);
}

static sand_Status put_column_block(Encoder *encoder, Table *table, size_t index, Rows rows, uint32_t first) {
    const Column *column = &table->columns.items[index];
    const size_t stride = table->schema->size;
    const Block block = sand_table_block(table, index, first);
    uint32_t words[BLOCK_ROWS];
    load_words(column->kind, rows.first + first * stride + column->offset, stride, block.count, words);
    uint32_t differences = 0;
    for (uint32_t i = 0, above = 0; i < block.count; above = words[i++]) {
        const Cell base = sand_base_cell(&block, i, above);
        differences |= words[i] - base.word;
        sand_keep_cell(&block, i, base, words[i]);
    }
    return differences ? put_changes(encoder, &block, words) : put_number(encoder, BLOCK_SAME);
}

// NOLINTBEGIN(misc-no-recursion): the schemas bound its depth.
static sand_Status put_table(Encoder *encoder, Table *table, Rows rows);

static sand_Status put_pointed(Encoder *encoder, const Column *column, const uint8_t *row) {
    const void *items = load_pointer(row + column->offset);
    if (!items) {
        return SAND_OK;
    }
    const uint64_t length = column->kind == FIELD_TEXT ? strlen(items) + 1 : sand_column_length(column, row);
    if (length > column->field->limit) {
        return FAIL(SAND_ERROR_LIMIT, "%s has more than %u items", column->name, column->field->limit);
    }
    return column->table
               ? put_table(encoder, column->table, (Rows){items, (uint32_t)length, !column->field->unique})
               : put_bytes(encoder, items, length);
}

static sand_Status put_table(Encoder *encoder, Table *table, Rows rows) {
    TRY(put_number(encoder, rows.kept));
    TRY(ARRAY_RESIZE(encoder->memory, &table->spare, rows.kept ? table->column_count * rows.count : 0));
    TRY(find_sources(table, encoder->memory, rows));
    TRY(table->row_count > 0 ? put_sources(encoder, table) : SAND_OK);
    for (uint32_t first = 0; first < rows.count; first += BLOCK_ROWS) {
        for (size_t i = 0; i < table->column_count; i++) {
            TRY(put_column_block(encoder, table, i, rows, first));
        }
    }
    SWAP(table->cells, table->spare);
    table->row_count = rows.kept ? rows.count : 0;

    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns.items[i];
        for (uint32_t row = 0; sand_is_pointer(column) && row < rows.count; row++) {
            TRY(put_pointed(encoder, column, rows.first + row * table->schema->size));
        }
    }
    return SAND_OK;
}
// NOLINTEND(misc-no-recursion)

sand_Status sand_encode_call(Encoder *encoder, CallKind kind, const Call *call) {
    Table *table = &encoder->tables[kind];
    const bool is_new = encoder->numbers[kind] == 0;
    encoder->numbers[kind] = is_new ? ++encoder->declared : encoder->numbers[kind];
    TRY(put_number(encoder, encoder->numbers[kind] - 1));
    if (is_new) {
        TRY(sand_table_init(table, encoder->memory, &sand_call_schemas[kind]));
        TRY(put_text(encoder, table->schema->name));
        TRY(declare_columns(encoder, table));
    }
    return put_table(encoder, table, (Rows){(const uint8_t *)call, 1, true});
}

void sand_encoder_free(Encoder *encoder) {
    for (int kind = 0; kind < CALL_KINDS; kind++) {
        sand_table_free(&encoder->tables[kind], encoder->memory);
    }
    ARRAY_FREE(encoder->memory, &encoder->bytes);
}
