#include "recording/table.h"

#include "base/error.h"

#include <SDL3/SDL_endian.h>
#include <string.h>

_Static_assert(SDL_BYTEORDER == SDL_LIL_ENDIAN, "the low word of a 64-bit field must come first");

static size_t element_size(const Field *field) {
    if (field->kind == FIELD_STRUCT) {
        return field->schema->size;
    }
    return field->kind == FIELD_FLAG || field->kind == FIELD_BYTE ? 1 : sizeof(uint32_t);
}

// NOLINTBEGIN(misc-no-recursion): the schemas bound its depth.
static sand_Status add_column(Table *table, Memory *memory, const Column *column) {
    TRY(ARRAY_PUSH(memory, &table->columns, *column));
    if (column->kind != FIELD_TABLE) {
        return SAND_OK;
    }
    Table *child = sand_allocate(memory, sizeof *child);
    table->columns.items[table->columns.count - 1].table = child;
    return child ? sand_table_init(child, memory, column->field->schema) : SAND_ERROR_OUT_OF_MEMORY;
}

// The first element has no index in its name, so that a field can become an array.
static Column name_column(const Column *owner, const Field *field, size_t element) {
    Column column = {.kind = field->kind < HANDLE_KINDS && element > 0 ? FIELD_WORD : field->kind,
                     .offset = owner->offset + field->offset + element * element_size(field),
                     .field = field,
                     .owner = owner->offset};
    char index[24] = "";
    if (element > 0) {
        SDL_snprintf(index, sizeof index, "[%zu]", element);
    }
    SDL_snprintf(column.name, sizeof column.name, "%s%s%s%s", owner->name, *owner->name ? "." : "", field->name,
                 index);
    return column;
}

static sand_Status add_fields(Table *table, Memory *memory, const Schema *schema, const Column *owner) {
    for (const Field *field = schema->fields; field->name; field++) {
        const size_t count =
            field->kind >= FIELD_TABLE ? field->kind != FIELD_OMITTED : field->size / element_size(field);
        for (size_t i = 0; i < count; i++) {
            const Column column = name_column(owner, field, i);
            TRY(field->kind == FIELD_STRUCT ? add_fields(table, memory, field->schema, &column)
                                            : add_column(table, memory, &column));
        }
    }
    return SAND_OK;
}

sand_Status sand_table_init(Table *table, Memory *memory, const Schema *schema) {
    *table = (Table){.schema = schema};
    TRY(add_fields(table, memory, schema, &(Column){0}));
    table->column_count = table->columns.count;
    return SAND_OK;
}

void sand_table_free(Table *table, Memory *memory) {
    for (size_t i = 0; i < table->columns.count; i++) {
        Table *child = table->columns.items[i].table;
        if (child) {
            sand_table_free(child, memory);
            sand_release(memory, child, sizeof *child);
        }
    }
    ARRAY_FREE(memory, &table->columns);
    ARRAY_FREE(memory, &table->cells);
    ARRAY_FREE(memory, &table->spare);
    ARRAY_FREE(memory, &table->sources);
    ARRAY_FREE(memory, &table->keys);
    ARRAY_FREE(memory, &table->spare_keys);
    ARRAY_FREE(memory, &table->buckets);
    ARRAY_FREE(memory, &table->rows);
    *table = (Table){0};
}
// NOLINTEND(misc-no-recursion)

uint64_t sand_column_length(const Column *column, const uint8_t *row) {
    uint64_t length = 1;
    for (int i = 0; i < 2 && column->field->factors[i] > 0; i++) {
        uint32_t factor;
        memcpy(&factor, row + column->owner + column->field->factors[i] - 1, sizeof factor);
        length *= factor;
    }
    return length;
}
