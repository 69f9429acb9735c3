mesh_checks = files('mesh-checks.c')
