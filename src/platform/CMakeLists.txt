target_sources(sandtable PRIVATE image_file.c window.c)
