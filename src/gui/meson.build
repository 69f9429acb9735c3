gui_dep = declare_dependency(
  link_with: static_library('gui', 'application.c', dependencies: [render_dep, gtk]),
  dependencies: gtk,
)
