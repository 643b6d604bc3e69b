target_sources(sandtable PRIVATE decode.c file.c fit.c player.c replay.c)
