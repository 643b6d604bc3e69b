#include "commands/convert.h"

#include "support/failure.h"

#include <sandtable/texture_files.h>
#include <stdio.h>
#include <stdlib.h>

int run_convert(char **arguments) {
    if (!arguments[0] || !arguments[1] || arguments[2] || arguments[0][0] == '-' || arguments[1][0] == '-') {
        set_failure("convert needs a texture and the picture to write: convert IN OUT.png (see --help)");
        report_failure();
        return EXIT_BAD_USAGE;
    }
    if (sand_convert_texture(arguments[0], arguments[1]) != SAND_OK) {
        report_failure();
        return EXIT_BAD_INPUT;
    }
    printf("Wrote %s\n", arguments[1]);
    return EXIT_SUCCESS;
}
