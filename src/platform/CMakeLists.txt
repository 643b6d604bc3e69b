target_sources(sandtable PRIVATE image_file.c png.c strategy_input.c window.c)
