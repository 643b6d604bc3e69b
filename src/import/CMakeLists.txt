find_package(assimp 6 REQUIRED CONFIG GLOBAL)
find_package(draco REQUIRED CONFIG)
find_package(PNG 1.6 REQUIRED)
find_package(libjpeg-turbo 3.1 REQUIRED CONFIG)
find_package(WebP REQUIRED CONFIG)
find_package(OpenEXR 3.4 REQUIRED CONFIG)

add_library(sandtable_import STATIC
  arena.c environment_map.c fields.c files.c finder.c hdr_image.c height_map.c image.c image_exr.c image_jpeg.c
  image_png.c image_radiance.c image_tga.c image_webp.c json.c load.c model.c quality_file.c sidecar.c solids.c
  uri.c
  convert/assimp_shim.cpp convert/clips.c convert/convert.c convert/glb.c convert/images.c convert/materials.c
  convert/meshes.c convert/nodes.c convert/survey.c convert/survey_collada.c convert/survey_fbx.c
  cook/bundle.c cook/cook.c cook/identity.c cook/output.c cook/prepare.c cook/recipe.c cook/sources.c
  cook/writer.c
  gltf/accessor.c gltf/bake.c gltf/buffers.c gltf/clips.c gltf/document.c gltf/draco.c gltf/draco_shim.cpp
  gltf/edits.c gltf/fittings.c gltf/instances.c gltf/levels.c gltf/materials.c gltf/meshes.c gltf/meshopt.c gltf/nodes.c
  gltf/previews.c gltf/rigging.c gltf/scene.c gltf/skeleton.c gltf/textures.c
  textures/compress.c textures/dds.c textures/decode.c textures/encode_bc7.c textures/etc1s.c textures/fixes.c
  textures/huffman.c textures/ktx2.c textures/load.c textures/stored_formats.c textures/texel_layout.c
  textures/texture_file.c textures/uastc.c)
target_include_directories(sandtable_import PRIVATE ..)
target_compile_definitions(sandtable_import PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sandtable_import PUBLIC sandtable PRIVATE
  assimp::assimp draco::draco jansson::jansson libdeflate::libdeflate_shared libjpeg-turbo::jpeg
  meshoptimizer::meshoptimizer OpenEXR::OpenEXRCore PNG::PNG WebP::webpdemux zstd::libzstd)
# A C++ library beside Assimp is the one that it needs, and may be newer than the compiler's.
target_link_directories(sandtable_import INTERFACE $<TARGET_FILE_DIR:assimp::assimp>)
