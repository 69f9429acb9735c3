#include "base/language.h"

#include "base/build-folder.h"
#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

void sk_language_init(void)
{
    g_autofree char *build = sk_build_folder();
    g_autofree char *built = build ? g_build_filename(build, "po", NULL) : NULL;
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, built ? built : SK_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
