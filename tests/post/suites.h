// The parts of one test program, which share its GPU renderers.
#pragma once

int run_bloom_tests(void);
int run_volume_tests(void);
int run_pass_tests(void);
int run_quality_tests(void);
