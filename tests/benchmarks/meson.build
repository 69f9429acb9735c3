benchmark('read', executable('read', 'read.c', dependencies: formats_dep, build_by_default: false),
  timeout: 600, verbose: true)
