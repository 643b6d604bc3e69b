#pragma once

// Call it only on a processor that has the instructions which it was compiled for.
int run_lanes_tests(void);
