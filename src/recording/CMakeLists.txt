target_sources(sandtable PRIVATE
  assets.c calls.c encode.c frame_schemas.c look_schemas.c opening.c recorder.c table.c world_schemas.c)
