/* A right-handed camera. Points of the picture run from (-1, -1), lower left, to (1, 1). */
#pragma once

#include "base/vector.h"

#include <glib.h>

typedef struct {
    vec3s eye, target, up;
    float fovy;   /* degrees */
    float aspect; /* width over height */
    float near, far;
    gboolean orthographic; /* as large at `target` as the perspective picture */
} SkCamera;

typedef struct {
    vec3s origin, direction; /* of unit length */
} SkRay;

mat4s sk_camera_view(const SkCamera *camera);
mat4s sk_camera_projection(const SkCamera *camera);

/* Half the picture's height, in world units, at the distance of `target`. */
float sk_camera_half_height(const SkCamera *camera);

/* From the near plane through a point of the picture. */
SkRay sk_camera_ray(const SkCamera *camera, vec2s point);

/* FALSE for a point behind the eye. */
gboolean sk_camera_project(const SkCamera *camera, vec3s world, vec2s *point);

/* The unit vector at these angles, in degrees. For an `up` of +y, azimuth turns +z toward +x. */
vec3s sk_direction_from_angles(vec3s up, double azimuth, double elevation);
void sk_direction_to_angles(vec3s up, vec3s direction, double *azimuth, double *elevation);
