base_sources = files(
  'camera.c',
  'error.c',
  'grid.c',
  'identity.c',
  'image.c',
  'memory.c',
  'output.c',
  'parallel.c',
  'progress.c',
)
base_needs = [gio, cglm, libm, declare_dependency(include_directories: src_include)]
base_dep = declare_dependency(
  link_with: static_library('base', base_sources, dependencies: base_needs),
  dependencies: base_needs,
)
