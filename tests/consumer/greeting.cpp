// Makes a game load the C++ library for itself, and call Sandtable from C++.
#include <iostream>
#include <sandtable/sandtable.h>

static const bool greeted = !(std::cout << sand_default_renderer().threads << " threads\n").fail();
