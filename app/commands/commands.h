// The commands. Each says on standard output what it did, and on which back end.
#pragma once

#include "source.h"

bool run_render(Source *source);
bool run_frames(Source *source); // With --frames, in place of run_render() or the demo's window.
bool run_bench(Source *source);

// With no display, the demo command falls back on run_render().
bool run_view(Source *source);
