terrain_sources = files(
  'fractal.c',
  'ground-mesh.c',
)
terrain_dep = declare_dependency(
  link_with: static_library('terrain', terrain_sources, dependencies: mesh_dep),
  dependencies: mesh_dep,
)

island_scene_sources = files(
  '../scene/export.c',
  '../scene/island-scene.c',
)
