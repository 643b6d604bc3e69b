// Each runs its file's tests, and returns how many failed.
#pragma once

int test_coding(void);
int test_coverage(void);
int test_faults(void);
int test_playing(void);
