support_dep = declare_dependency(
  link_with: static_library('support', 'scratch.c', dependencies: base_dep),
  include_directories: include_directories('..'),
  dependencies: base_dep,
)
