// Arrays of structs as columns of 32-bit words, each coded against the last array that was in the same place.
// docs/formats.md gives the format.
#pragma once

#include "base/memory.h"
#include "recording/schema.h"

enum { COLUMN_NAME_SIZE = 64, BLOCK_ROWS = 256 };

#define NO_ROW UINT32_MAX

// How a block of one column is stored: as what each word differs by from its prediction.
typedef enum BlockMode {
    BLOCK_SAME,    // By nothing, so nothing follows.
    BLOCK_CHANGED, // The prediction is the word before.
    BLOCK_MOVING   // It is that plus its last change, which suits steady motion.
} BlockMode;

// How a row names its source, the row of the last array that it is coded against. Higher codes are jumps.
enum { SOURCE_NEXT, SOURCE_NONE };

typedef struct Table Table;

typedef struct Column {
    char name[COLUMN_NAME_SIZE];
    FieldKind kind;     // A handle's is for its index. Its generation is a word.
    size_t offset;      // In the row.
    const Field *field; // These three are for pointers.
    size_t owner;       // The offset of the struct that has the field.
    Table *table;
} Column;

typedef struct Cell {
    uint32_t word, change;
} Cell;

// Zeroed is empty.
struct Table {
    const Schema *schema;
    ARRAY(Column) columns;
    size_t column_count;      // The first so many are in the file, in its order.
    uint32_t row_count;       // Of the last array, or 0 if it was not kept.
    ARRAY(Cell) cells, spare; // Of the last array, column after column.
    ARRAY(uint32_t) sources;

    ARRAY(uint64_t) keys, spare_keys; // For writing.
    ARRAY(uint32_t) buckets;
    ARRAY(uint8_t) rows; // For reading.
};

// Lists the schema's columns, and makes the tables under them. After a failure, it can still be freed.
sand_Status sand_table_init(Table *table, Memory *memory, const Schema *schema);
void sand_table_free(Table *table, Memory *memory);

// How many items a pointer column has in a row, if it is not null. Not for text.
uint64_t sand_column_length(const Column *column, const uint8_t *row);

static inline bool sand_is_pointer(const Column *column) {
    return column->kind >= FIELD_TABLE;
}

// One column of up to BLOCK_ROWS rows, of the array that is being written or read.
typedef struct Block {
    uint32_t count;
    const uint32_t *sources;
    const Cell *old; // The whole column of the last array.
    Cell *cells;     // Null if the array is not kept.
} Block;

static inline Block sand_table_block(const Table *table, size_t column, uint32_t first) {
    const size_t rows = table->sources.count;
    return (Block){rows - first < BLOCK_ROWS ? (uint32_t)(rows - first) : BLOCK_ROWS, &table->sources.items[first],
                   table->row_count > 0 ? &table->cells.items[column * table->row_count] : NULL,
                   table->spare.count > 0 ? &table->spare.items[column * rows + first] : NULL};
}

// What a word is predicted from: its source's, or else the word of the row above.
static inline Cell sand_base_cell(const Block *block, uint32_t row, uint32_t above) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no row has a source in an empty table.
    return block->sources[row] != NO_ROW ? block->old[block->sources[row]] : (Cell){above, 0};
}

static inline void sand_keep_cell(const Block *block, uint32_t row, Cell base, uint32_t word) {
    if (block->cells) {
        block->cells[row] = (Cell){word, block->sources[row] != NO_ROW ? word - base.word : 0};
    }
}

// Small differences of either sign become small numbers.
static inline uint32_t zigzag(uint32_t difference) {
    return difference << 1 ^ (0u - (difference >> 31));
}

static inline uint32_t unzigzag(uint32_t code) {
    return code >> 1 ^ (0u - (code & 1));
}
