#pragma once

#include "base/grid.h"
#include "terrain/recipe.h"

/* Breaks the high ground into buttresses and ledges, and opens a volcano's crater. */
void sk_crags_add(SkGrid *heights, const SkRecipe *recipe);
