// Extensions, added to a fixture's file.
#pragma once

#include "fixture.h"

// These two make mesh 0 a quad from (0, 0, 0) to (2, 1, 0) that faces +Z, whose u is x / 2 and whose v is y.
void add_draco_quad(Fixture *fixture, bool sequential);
void add_meshopt_quad(Fixture *fixture);

// Makes the nodes: 0, which shows mesh 0; 1, a spot lamp at (1, 2, 3) that shines down; and 2, a camera at
// (0, 0, 5) that looks along -X.
void add_fittings(Fixture *fixture);

// Node 0's mesh is shown twice: as it is, and doubled, turned a quarter about Z and moved to (10, 0, 0).
void add_instances(Fixture *fixture);

// It moves node 0 to (1, 2, 3) in a second.
void add_clip(Fixture *fixture);
