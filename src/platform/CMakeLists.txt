target_sources(sandtable PRIVATE image_file.c strategy_input.c window.c)
