target_sources(sandtable PRIVATE
  error.c folders.c handles.c jobs.c maths.c memory.c replacement.c sort.c)
