target_sources(sandtable PRIVATE error.c handles.c jobs.c maths.c memory.c sort.c)
