formats_sources = files(
  'obj-writer.c',
  'png-file.c',
)
formats_needs = [mesh_dep, pixbuf, libpng, assimp]
formats_dep = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs),
  dependencies: formats_needs,
)
