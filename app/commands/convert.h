// The convert command, which needs no renderer.
#pragma once

// Takes the arguments after its name, up to a null one, and returns the exit status.
int run_convert(char **arguments);
