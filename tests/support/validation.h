// Catching the messages of Vulkan's validation layer, which SDL turns on but does not pass along.
#pragma once

#include <stdbool.h>

#define VALIDATION_LOG "validation.log" // In the scratch folder.

// Call before creating a device.
void validation_start(void);

// Whether the layer has been loaded since.
bool validation_is_on(void);

// Prints the messages since the last call, and returns whether there were any.
bool validation_complained(void);
