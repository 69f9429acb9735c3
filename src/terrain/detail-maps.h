/* Tiles that give every island texture finer than its own maps. */
#pragma once

#include "base/image.h"

/* Tree crowns from above: the normal's x and z; the height; a random number for each tree. */
SkImage *sk_canopy_map_new(GError **error);

/* Noise: the tilt along x and z of a creased surface; broad patches; fine specks, dark in the
 * creases. */
SkImage *sk_grain_map_new(GError **error);
