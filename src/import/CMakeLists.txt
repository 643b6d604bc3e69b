find_package(assimp 6 REQUIRED CONFIG GLOBAL)
find_package(draco REQUIRED CONFIG)
find_package(PNG 1.6 REQUIRED)
find_package(libjpeg-turbo 3.1 REQUIRED CONFIG)
find_package(WebP REQUIRED CONFIG)
find_package(OpenEXR 3.4 REQUIRED CONFIG)

add_library(sandtable_import STATIC
  arena.c fields.c files.c height_map.c image.c image_jpeg.c image_png.c json.c load.c model.c solids.c uri.c
  environment_map.c hdr_image.c image_exr.c image_radiance.c image_webp.c
  gltf/accessor.c gltf/bake.c gltf/document.c gltf/materials.c gltf/meshes.c gltf/nodes.c gltf/scene.c
  gltf/clips.c gltf/rigging.c gltf/skeleton.c gltf/textures.c)
target_sources(sandtable_import PRIVATE quality_file.c)
target_include_directories(sandtable_import PRIVATE ..)
target_link_libraries(sandtable_import PUBLIC sandtable PRIVATE jansson::jansson PNG::PNG libjpeg-turbo::jpeg
                                                                OpenEXR::OpenEXRCore WebP::webpdemux)
target_sources(sandtable_import PRIVATE
  finder.c gltf/buffers.c gltf/draco.c gltf/draco_shim.cpp gltf/fittings.c gltf/instances.c gltf/levels.c
  gltf/meshopt.c gltf/previews.c image_tga.c
  convert/assimp_shim.cpp convert/clips.c convert/convert.c convert/glb.c convert/images.c convert/materials.c
  convert/meshes.c convert/nodes.c convert/survey.c convert/survey_collada.c convert/survey_fbx.c)
target_link_libraries(sandtable_import PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer)
# A C++ library beside Assimp is the one that it needs, and may be newer than the compiler's.
target_link_directories(sandtable_import INTERFACE $<TARGET_FILE_DIR:assimp::assimp>)
add_subdirectory(textures)
add_subdirectory(cook)
