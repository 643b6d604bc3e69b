target_sources(sandtable PRIVATE courier.c install.c loader.c replace.c stand_ins.c)
