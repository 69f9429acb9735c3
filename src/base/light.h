#pragma once

#include "base/vector.h"

#include <glib.h>

/* What the smallest uniform block that OpenGL 3.3 allows can hold. */
#define SK_MAX_LIGHTS 256

typedef struct {
    vec4s position; /* w is 1 for a point; 0 for the direction toward a distant light */
    vec3s ambient, diffuse, specular;
    gboolean follows_camera; /* `position` is in eye space */
    gboolean casts_shadow;
} SkLight;
