// The info command. Each kind of file fills in a JSON object, which is then printed as it is or as text.
#pragma once

#include <sandtable/base.h>

#include <jansson.h>

// `arguments` follows the command's name, and ends with null. Returns the exit status.
int run_info(char **arguments);

// Adds what there is to say of the file to `report`, or sets a failure that names it. In the text, a list of
// objects is a line for each, and an underscore in a key is a space.
typedef bool Describer(const char *path, json_t *report);

Describer describe_model;
Describer describe_package;
Describer describe_recording;
Describer describe_sky;
Describer describe_texture;

// For any text that came from a file: it need not be UTF-8, and cannot drive a terminal.
json_t *info_text(const char *text);
