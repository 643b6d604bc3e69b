#include "support/arguments.h"

#include "support/failure.h"
#include "support/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool in_range(const Option *option, double number) {
    return number >= option->low && number <= option->high;
}

// Both read exactly `count` numbers: these with commas between them, and whole ones with an x.
static bool read_numbers(const Option *option, const char *text, int count) {
    float numbers[3];
    for (int i = 0; i < count; i++) {
        char *end;
        const double number = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') || !in_range(option, number)) {
            return false;
        }
        numbers[i] = (float)number;
        text = end + 1;
    }
    memcpy(option->into, numbers, (size_t)count * sizeof *numbers);
    return true;
}

static bool read_counts(const Option *option, const char *text, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        const long long number = strtoll(text, &end, 10);
        if (end == text || *end != (i + 1 < count ? 'x' : '\0') || !in_range(option, (double)number)) {
            return false;
        }
        ((uint32_t *)option->into)[i] = (uint32_t)number;
        text = end + 1;
    }
    return true;
}

static bool refuse(const Option *option, const char *text, const char *wanted) {
    return FAILURE("%s needs %s from %.10g to %.10g, not \"%s\"", option->name, wanted, option->low, option->high,
                   text);
}

bool parse_flag(const Option *option, const char *text) {
    (void)text;
    *(bool *)option->into = true;
    return true;
}

bool parse_text(const Option *option, const char *text) {
    *(const char **)option->into = text;
    return true;
}

bool parse_word(const Option *option, const char *text) {
    return find_word(option->value, text, option->into) ||
           FAILURE("%s needs one of %s, not \"%s\"", option->name, option->value, text);
}

bool parse_count(const Option *option, const char *text) {
    return read_counts(option, text, 1) || refuse(option, text, "a whole number");
}

bool parse_size(const Option *option, const char *text) {
    return read_counts(option, text, 2) || refuse(option, text, "WxH, each a whole number");
}

bool parse_number(const Option *option, const char *text) {
    return read_numbers(option, text, 1) || refuse(option, text, "a number");
}

bool parse_point(const Option *option, const char *text) {
    return read_numbers(option, text, 3) || refuse(option, text, "X,Y,Z, each a number");
}

static const Option *find_option(const Option *options, size_t option_count, const char *name, size_t length) {
    for (size_t i = 0; i < option_count; i++) {
        if (strlen(options[i].name) == length && strncmp(options[i].name, name, length) == 0) {
            return &options[i];
        }
    }
    return NULL;
}

// Moves `*arguments` on to the option's value, if that is an argument of its own.
static bool parse_option(char ***arguments, const Option *options, size_t option_count) {
    const char *argument = **arguments;
    const size_t length = strcspn(argument, "=");
    const Option *option = find_option(options, option_count, argument, length);
    if (!option) {
        return FAILURE("this command has no option %.*s", (int)length, argument);
    }
    const char *text = argument[length] ? argument + length + 1 : NULL;
    if (text && !option->value) {
        return FAILURE("%s takes no value", option->name);
    }
    if (!text && option->value) {
        text = *++*arguments;
        if (!text) {
            return FAILURE("%s needs a value: %s", option->name, option->value);
        }
    }
    if (option->given) {
        *option->given = true;
    }
    return option->parse(option, text);
}

bool parse_arguments(char **arguments, const Option *options, size_t option_count, const char **operand) {
    for (; *arguments; arguments++) {
        if (**arguments == '-') {
            if (!parse_option(&arguments, options, option_count)) {
                return false;
            }
        } else if (*operand) {
            return FAILURE("unexpected argument \"%s\"", *arguments);
        } else {
            *operand = *arguments;
        }
    }
    return true;
}

bool asks_for_help(char **arguments) {
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0) {
            return true;
        }
    }
    return false;
}

void print_options(const Option *options, size_t option_count) {
    enum { HELP_COLUMN = 42 };
    for (size_t i = 0; i < option_count; i++) {
        const int length = printf("  %s %s", options[i].name, options[i].value ? options[i].value : "");
        printf("%*s%s\n", HELP_COLUMN - length, "", options[i].help);
    }
}
