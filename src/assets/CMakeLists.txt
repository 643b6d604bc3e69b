target_sources(sandtable PRIVATE
  assets.c draft.c gaps.c layout.c material.c mesh.c mesh_check.c mips.c parts.c tangents.c texture.c)
