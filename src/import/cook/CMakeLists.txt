target_sources(sandtable_import PRIVATE
  bundle.c cook.c identity.c output.c prepare.c recipe.c sidecar.c sources.c writer.c)
target_compile_definitions(sandtable_import PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
