#pragma once

/* Takes the user's locale, and finds the translations. Call once, at the start. */
void sk_language_init(void);
