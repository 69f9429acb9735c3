#include "base/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

struct SkOutput {
    char *name;      /* as the user gave it */
    char *target;    /* with links followed, so that a link stays one */
    char *temporary; /* NULL where there is none to remove */
    FILE *stream;
};

SkOutput *sk_output_open(const char *path, GError **error)
{
    struct stat old;
    const gboolean exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        sk_fail_at(error, path, 0, _("not a regular file"));
        return NULL;
    }
    if (exists && access(path, W_OK) != 0) {
        sk_fail_errno(error, path, errno);
        return NULL;
    }

    g_autoptr(SkOutput) output = g_new0(SkOutput, 1);
    output->name = g_strdup(path);
    output->target = exists ? realpath(path, NULL) : NULL;
    if (!output->target)
        output->target = g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *temporary = g_build_filename(folder, ".skerry-XXXXXX", NULL);
    const int fd =
        g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, exists ? (int)(old.st_mode & 0777) : 0666);
    if (fd >= 0) {
        output->temporary = g_steal_pointer(&temporary);
        output->stream = fdopen(fd, "wb");
    }
    if (!output->stream) {
        sk_fail_errno(error, path, errno);
        return NULL;
    }
    return g_steal_pointer(&output);
}

FILE *sk_output_stream(const SkOutput *output)
{
    return output->stream;
}

gboolean sk_output_commit(SkOutput *output, GError **error)
{
    FILE *stream = g_steal_pointer(&output->stream);
    const gboolean written = !ferror(stream);
    if (fclose(stream) != 0 || !written || g_rename(output->temporary, output->target) != 0)
        return sk_fail_errno(error, output->name, errno != 0 ? errno : EIO);
    g_clear_pointer(&output->temporary, g_free);
    return TRUE;
}

void sk_output_free(SkOutput *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        g_unlink(output->temporary);
    g_free(output->name);
    g_free(output->target);
    g_free(output->temporary);
    g_free(output);
}
