#pragma once

/* The top of the build folder that the running program lies in, or NULL if it is installed. */
char *sk_build_folder(void);

/* A file in that folder, written by data/meson.build. It holds the source tree's `data`. */
#define SK_BUILD_MARK "data/skerry-source-folder"
