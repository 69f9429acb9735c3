scene_sources = files(
  'builder.c',
  'content.c',
  'export.c',
  'island-classic.c',
  'island-daylight.c',
  'island-modern.c',
  'island-presets.c',
  'island-scene.c',
  'island.c',
  'model-scene.c',
  'options.c',
  'request.c',
  'roll-scene.c',
  'saved-view.c',
  'scene.c',
  'setting-table.c',
  'setting-text.c',
  'settings.c',
  'shape-scenes.c',
  'shape.c',
  'view-scene.c',
)
scene_needs = [formats_dep, terrain_dep]
scene_dep = declare_dependency(
  link_with: static_library('scene', scene_sources, dependencies: scene_needs),
  dependencies: scene_needs,
)
