// Both forms of FBX are trees of named records, each with a list of values.
#include "import/convert/survey.h"

#include <SDL3/SDL_stdinc.h>

enum { HEADER_SIZE = 27, FIRST_WIDE_VERSION = 7500, DEFLATES_BEST_RATIO = 1032 };

// Its first values, which are all that matter here.
typedef struct Record {
    Bytes name;
    Bytes kind; // The first, if that is a string.
    uint64_t numbers[3];
    uint32_t value_count;
} Record;

static void add_value(Record *record, Bytes string, uint64_t number) {
    record->kind = record->value_count == 0 ? string : record->kind;
    if (record->value_count < SDL_arraysize(record->numbers)) {
        record->numbers[record->value_count++] = number;
    }
}

static sand_Status note_record(Survey *survey, const Record *record) {
    if (bytes_are(record->name, "Model")) {
        return sand_survey_node(survey, record->numbers[0]);
    }
    const bool is_link = bytes_are(record->name, "C") && record->kind.size == 2 && !bytes_are(record->kind, "OP");
    return is_link ? sand_survey_link(survey, record->numbers[2], record->numbers[1]) : SAND_OK;
}

static sand_Status take_bytes(Bytes *rest, uint64_t size, Bytes *taken) {
    VALID(size <= rest->size, "it is cut short");
    *taken = (Bytes){rest->data, (size_t)size};
    *rest = bytes_from(*rest, (size_t)size);
    return SAND_OK;
}

static sand_Status take_number(Bytes *rest, size_t size, uint64_t *number) {
    Bytes bytes;
    TRY(take_bytes(rest, size, &bytes));
    for (*number = 0; size > 0; size--) {
        *number = *number << 8 | bytes.data[size - 1];
    }
    return SAND_OK;
}

// A lower-case type is an array of its upper-case one.
static size_t size_of_type(int type) {
    static const uint8_t sizes[128] = {['B'] = 1, ['C'] = 1, ['Y'] = 2, ['I'] = 4, ['F'] = 4, ['D'] = 8, ['L'] = 8};
    return type < 128 ? sizes[SDL_toupper(type)] : 0;
}

static sand_Status take_array(Survey *survey, Bytes *rest, size_t item_size) {
    uint64_t count;
    uint64_t encoding;
    uint64_t size;
    TRY(take_number(rest, 4, &count));
    TRY(take_number(rest, 4, &encoding));
    TRY(take_number(rest, 4, &size));
    survey->array_bytes += count * item_size;
    AT_MOST(survey->array_bytes, MAX_MODEL_BYTES, "bytes once decompressed");
    VALID(count * item_size <= size * DEFLATES_BEST_RATIO, "an array has too few bytes for its count");
    return take_bytes(rest, size, &(Bytes){0});
}

static sand_Status take_value(Survey *survey, Bytes *rest, Record *record) {
    uint64_t type;
    uint64_t number = 0;
    Bytes string = {0};
    TRY(take_number(rest, 1, &type));
    const size_t size = size_of_type((int)type);
    if (type == 'S' || type == 'R') {
        TRY(take_number(rest, 4, &number));
        TRY(take_bytes(rest, number, &string));
    } else {
        VALID(size > 0, "a value has an unknown type");
        TRY(SDL_islower((int)type) ? take_array(survey, rest, size) : take_number(rest, size, &number));
    }
    add_value(record, string, number);
    return SAND_OK;
}

// A record starts with where it ends in the file, its count of values and their size. A list ends with zeros.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static sand_Status take_records(Survey *survey, const uint8_t *file, Bytes rest, size_t width, uint32_t depth) {
    AT_MOST(depth, MAX_NESTING, "levels of nesting");
    while (rest.size > 0) {
        uint64_t end;
        uint64_t values_size;
        uint64_t name_size;
        Record record = {0};
        Bytes values;
        Bytes children;
        TRY(take_number(&rest, width, &end));
        if (end == 0) {
            break;
        }
        TRY(take_bytes(&rest, width, &(Bytes){0}));
        TRY(take_number(&rest, width, &values_size));
        TRY(take_number(&rest, 1, &name_size));
        TRY(take_bytes(&rest, name_size, &record.name));
        TRY(take_bytes(&rest, values_size, &values));
        TRY(take_bytes(&rest, end - (uint64_t)(rest.data - file), &children));
        while (values.size > 0) {
            TRY(take_value(survey, &values, &record));
        }
        TRY(depth == 1 ? note_record(survey, &record) : SAND_OK);
        TRY(take_records(survey, file, children, width, depth + 1));
    }
    return SAND_OK;
}

sand_Status sand_survey_binary_fbx(Survey *survey, Bytes file) {
    VALID(file.size >= HEADER_SIZE, "it is cut short");
    const size_t width = read_little_u32(file.data + HEADER_SIZE - 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    return take_records(survey, file.data, bytes_from(file, HEADER_SIZE), width, 0);
}

static bool ends_word(uint8_t c) {
    return c <= ' ' || c == ',' || c == ':' || c == ';' || c == '"' || c == '{' || c == '}';
}

// A name ends the record before it.
static sand_Status take_word(Survey *survey, Bytes *text, uint32_t depth, Record *record) {
    Bytes word = {text->data, 1};
    while (word.size < text->size && !ends_word(word.data[word.size])) {
        word.size++;
    }
    *text = bytes_from(*text, word.size);
    if (bytes_start_with(*text, ":")) {
        TRY(note_record(survey, record));
        *record = (Record){.name = depth == 1 ? word : (Bytes){0}};
    } else if (word.data[0] == '*') {
        VALID(leading_number(bytes_from(word, 1)) <= text->size, "bad FBX: an array runs past the end of the file");
    } else if (record->name.size > 0) {
        add_value(record, (Bytes){0}, leading_number(word));
    }
    return SAND_OK;
}

sand_Status sand_survey_text_fbx(Survey *survey, Bytes text) {
    Record record = {0};
    uint32_t depth = 0;
    while (text.size > 0) {
        const uint8_t c = text.data[0];
        if (!ends_word(c)) {
            TRY(take_word(survey, &text, depth, &record));
            continue;
        }
        text = bytes_from(text, 1);
        if (c == ';') {
            take_until(&text, '\n');
        } else if (c == '"') {
            add_value(&record, take_until(&text, '"'), 0);
        } else if (c == '{' || c == '}') {
            depth = c == '{' ? depth + 1 : depth - (depth > 0);
            AT_MOST(depth, MAX_NESTING, "levels of nesting");
        }
    }
    return note_record(survey, &record);
}
