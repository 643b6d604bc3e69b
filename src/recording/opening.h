// The start of a recording: the calls that would make a renderer what it is.
#pragma once

#include "frame/front_end.h"
#include "recording/recorder.h"

// Every setting is among them, defaults too, so a replay depends neither on its renderer's nor on its release's.
void sand_record_opening(Recorder *recorder, World *world, const FrontEnd *front);
