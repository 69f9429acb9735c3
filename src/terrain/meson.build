terrain_sources = files(
  'coast.c',
  'cover.c',
  'crags.c',
  'detail-maps.c',
  'drainage.c',
  'engine-maps.c',
  'erosion.c',
  'fractal.c',
  'ground-maps.c',
  'ground-mesh.c',
  'noise.c',
  'outline.c',
  'relief.c',
  'sediment.c',
  'shadow-map.c',
  'streams.c',
  'survey.c',
  'volcano.c',
)
terrain_dep = declare_dependency(
  link_with: static_library('terrain', terrain_sources, dependencies: mesh_dep),
  dependencies: mesh_dep,
)
