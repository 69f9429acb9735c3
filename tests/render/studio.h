/* Scenes and pictures from command lines, drawn without a display. Any failure fails the test. */
#pragma once

#include "render/picture.h"

/* Starts the tests, a context and a renderer. */
void studio_init(int *argc, char ***argv);

/* Runs the tests, and sees that no OpenGL object is left. */
int studio_run(void);

SkRenderer *studio_renderer(void);

/* A file in data/samples, quoted for a command line, and valid until the test ends. */
const char *studio_sample(const char *name);

/* Writes a file for this test, and returns its path quoted. */
const char *studio_file(const char *name, const char *text);

/* Pictures are STUDIO_WIDTH by STUDIO_HEIGHT unless the command has --resolution. */
#define STUDIO_WIDTH 240
#define STUDIO_HEIGHT 180
SkScene *studio_scene(const char *format, ...) G_GNUC_PRINTF(1, 2);
SkImage *studio_draw(const char *format, ...) G_GNUC_PRINTF(1, 2);
SkImage *studio_draw_scene(SkScene *scene);

/* The pixel where a point of the world is seen, and its mean level from 0 to 255. */
const uint8_t *studio_pixel_at(const SkImage *picture, const SkScene *scene, vec3s world);
int studio_level_at(const SkImage *picture, const SkScene *scene, vec3s world);

/* How many pixels differ by more than `levels` in some channel. */
size_t studio_differing(const SkImage *a, const SkImage *b, int levels);

#define assert_color(pixel, red, green, blue, levels)                                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_cmpfloat_with_epsilon((pixel)[0], (red), (levels) + 0.5);                         \
        g_assert_cmpfloat_with_epsilon((pixel)[1], (green), (levels) + 0.5);                       \
        g_assert_cmpfloat_with_epsilon((pixel)[2], (blue), (levels) + 0.5);                        \
    }                                                                                              \
    G_STMT_END
