run_target('samples', command: [
  executable('make-samples', 'make-samples.c', dependencies: formats_dep),
  meson.current_source_dir() / '..' / 'samples',
])
