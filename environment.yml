# The libraries and build tools that `make` installs into .deps/ when the system lacks them.
name: sandtable
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake >=3.25
  - ninja
  - sdl3 >=3.4
  - glslang
  - spirv-tools
  - meshoptimizer >=1.0
  - jansson
  - libpng
  - zlib
  - libjpeg-turbo >=3.1
  - libwebp-base
  - zstd
  - libdeflate
  - openexr >=3.4
  - draco
  - assimp >=6
  # For the tests alone.
  - cmocka
  - mesa-lavapipe
  - vulkan-validation-layers
