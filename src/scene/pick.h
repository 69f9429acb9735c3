/* What lies under a point of the picture. */
#pragma once

#include "scene/scene.h"

typedef struct {
    vec3s place;  /* in the world */
    vec3s corner; /* the nearest vertex of what was hit; `place` again on a cut face */
} SkPick;

/* Finds the nearest surface, terrain or cut face that is on show. Points and lines count within
 * `reach`, a share of half the picture's height. FALSE where there is nothing. */
gboolean sk_scene_pick(const SkScene *scene, vec2s point, float reach, SkPick *pick);
