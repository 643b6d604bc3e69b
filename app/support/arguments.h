// Parsing a command line from a table of options, and printing that table as help.
#pragma once

#include <sandtable/base.h>

typedef struct Option Option;

// Stores `text` in the option's `into`, or sets a failure.
typedef bool OptionParser(const Option *option, const char *text);

struct Option {
    const char *name;  // With its dashes.
    const char *value; // How help spells the value; null for a flag.
    const char *help;
    OptionParser *parse;
    void *into;
    double low, high; // For numbers.
    bool *given;      // Set when the option is on the command line. May be null.
};

OptionParser parse_flag;   // Into a bool.
OptionParser parse_text;   // Into a const char *.
OptionParser parse_word;   // Into a uint32_t: the word's place in `value`, which is "one|two|three".
OptionParser parse_count;  // Into a uint32_t.
OptionParser parse_number; // Into a float.
OptionParser parse_size;   // WxH, into two uint32_t.
OptionParser parse_point;  // X,Y,Z, into a sand_Vec3.

// Takes "--name value" and "--name=value", and at most one other argument, which goes to `operand`. `arguments`
// ends with null.
bool parse_arguments(char **arguments, const Option *options, size_t option_count, const char **operand);

bool asks_for_help(char **arguments);
void print_options(const Option *options, size_t option_count);
