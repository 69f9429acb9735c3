formats_sources = files(
  'document.c',
  'draft-build.c',
  'draft.c',
  'format.c',
  'mtl.c',
  'obj-chunk.c',
  'obj-writer.c',
  'obj.c',
  'png-file.c',
  'reading.c',
  'side-file.c',
  'smf.c',
  'sphere.c',
  'texture.c',
  'view.c',
)
formats_needs = [mesh_dep, pixbuf, libpng, assimp]
formats_dep = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs),
  dependencies: formats_needs,
)
