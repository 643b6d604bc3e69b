target_sources(sandtable PRIVATE error.c handles.c jobs.c maths.c memory.c sort.c)
target_sources(sandtable PRIVATE folders.c replacement.c)
