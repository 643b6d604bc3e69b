target_sources(sandtable PRIVATE
  coder.c environment_map.c fittings.c geometry.c guid.c header.c height_map.c impostor.c material.c mesh.c
  skeleton.c texture.c)
