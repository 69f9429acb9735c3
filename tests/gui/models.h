/* Small files for the window's tests. Each function returns the path that it wrote. */
#pragma once

/* A box 2 by 1 by 1, as the parts "lid" (its top) and "tub". */
const char *models_box(const char *name);

/* A wavy sheet of 2 side² triangles. */
const char *models_sheet(const char *name, int side);

/* The box with a `.view` file of the same base name that has this many lights. */
const char *models_view(const char *stem, int lights);
