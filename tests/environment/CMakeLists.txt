find_package(OpenEXR REQUIRED CONFIG)

sand_add_test(environment_light SOURCES light.c panoramas.c LIBRARIES render_optics)
sand_add_test(environment_grooves SOURCES grooves.c panoramas.c LIBRARIES render_optics)
sand_add_test(environment_sky SOURCES panoramas.c sky.c LIBRARIES render_optics)
sand_add_test(environment_files SOURCES exr_writer.c files.c LIBRARIES test_rig sandtable_import OpenEXR::OpenEXRCore)
