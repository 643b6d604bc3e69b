// The cook command.
#pragma once

// `arguments` follows the command's name, and ends with null. Returns the exit status.
int run_cook(char **arguments);

void print_cook_options(void);
