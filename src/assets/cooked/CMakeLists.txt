target_sources(sandtable PRIVATE
  coder.c environment_map.c geometry.c guid.c header.c impostor.c material.c mesh.c skeleton.c texture.c)
