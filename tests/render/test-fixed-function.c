/* The classic style against the driver's own fixed-function pipeline, in a compatibility context.
 * Both draw the same seeded triangles; all the lighting arithmetic on that side is the driver's. */
#include "studio.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#define TRIANGLES 40
#define LIGHTS 5
#define EYE_DISTANCE 9.0

typedef struct {
    float corners[3][3], normals[3][3];
    float ambient[4], diffuse[4], specular[4], shininess;
} Triangle;

typedef struct {
    Triangle triangles[TRIANGLES];
    float lights[LIGHTS][4][4]; /* position, ambient, diffuse, specular */
    int azimuth, elevation;
} Stage;

static void fill(GRand *dice, float *values, double low, double high)
{
    for (int k = 0; k < 3; k++)
        values[k] = (float)g_rand_double_range(dice, low, high);
}

static Stage make_stage(guint32 seed)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    Stage stage = {.azimuth = g_rand_int_range(dice, -180, 180)};
    stage.elevation = g_rand_int_range(dice, -60, 60);
    for (Triangle *face = stage.triangles; face < stage.triangles + TRIANGLES; face++) {
        for (int k = 0; k < 3; k++) {
            fill(dice, face->corners[k], -3.0, 3.0);
            fill(dice, face->normals[k], -1.0, 1.0);
        }
        fill(dice, face->ambient, 0.0, 0.4);
        fill(dice, face->diffuse, 0.1, 1.0);
        fill(dice, face->specular, 0.0, 0.8);
        face->diffuse[3] = 1.0f;
        /* Not 0: where materials change within a draw, Mesa takes 0 to the power 0 as 0. */
        face->shininess = 1.0f + (float)g_rand_int_range(dice, 0, 5) * 9.0f;
    }
    for (int i = 0; i < LIGHTS; i++) {
        fill(dice, stage.lights[i][0], -12.0, 12.0);
        stage.lights[i][0][3] = 1.0f;
        for (int k = 1; k < 4; k++)
            fill(dice, stage.lights[i][k], 0.0, k == 1 ? 0.1 : 0.7);
    }
    return stage;
}

static void append_triple(GString *text, const char *word, const float *values)
{
    g_string_append_printf(text, "%s %.9g %.9g %.9g", word, values[0], values[1], values[2]);
}

static SkImage *draw_ours(const Stage *stage, const char *flags)
{
    g_autoptr(GString) obj = g_string_new("mtllib a.mtl");
    g_autoptr(GString) mtl = g_string_new(NULL);
    g_autoptr(GString) view = g_string_new("eye 0 0 9\nvat 0 0 0\nvup 0 1 0\nfovy 50\n"
                                           "dnear 7\ndfar 30\nambient .2 .2 .2");
    for (int i = 0; i < TRIANGLES; i++) {
        const Triangle *face = &stage->triangles[i];
        for (int k = 0; k < 3; k++) {
            append_triple(obj, "\nv", face->corners[k]);
            append_triple(obj, "\nvn", face->normals[k]);
        }
        g_string_append_printf(obj, "\nusemtl m%d\nf -3//-3 -2//-2 -1//-1", i);
        g_string_append_printf(mtl, "\nnewmtl m%d\nNs %g", i, face->shininess);
        append_triple(mtl, "\nKa", face->ambient);
        append_triple(mtl, "\nKd", face->diffuse);
        append_triple(mtl, "\nKs", face->specular);
    }
    for (int i = 0; i < LIGHTS * 4; i++)
        append_triple(view, i % 4 == 0 ? "\nlight" : "", stage->lights[i / 4][i % 4]);
    studio_file("a.mtl", mtl->str);
    return studio_draw("%s %s --no-antialias --azimuth=%d --elevation=%d %s",
                       studio_file("a.view", view->str), studio_file("a.obj", obj->str),
                       stage->azimuth, stage->elevation, flags);
}

static void set_camera_and_lights(const Stage *stage)
{
    const double top = 7.0 * tan(25.0 * G_PI / 180.0), right = top * STUDIO_WIDTH / STUDIO_HEIGHT;
    glViewport(0, 0, STUDIO_WIDTH, STUDIO_HEIGHT);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-right, right, -top, top, 7.0, 30.0);
    glMatrixMode(GL_MODELVIEW);
    glTranslated(0.0, 0.0, -EYE_DISTANCE);
    glRotated(stage->elevation, 1.0, 0.0, 0.0);
    glRotated(-stage->azimuth, 0.0, 1.0, 0.0);
    static const GLenum names[] = {GL_POSITION, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR};
    for (int i = 0; i < LIGHTS * 4; i++) {
        glEnable(GL_LIGHT0 + i / 4);
        glLightfv(GL_LIGHT0 + i / 4, names[i % 4], stage->lights[i / 4][i % 4]);
    }
}

static void draw_triangle(const Triangle *face, gboolean flat)
{
    glMaterialfv(GL_FRONT, GL_AMBIENT, face->ambient);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, face->diffuse);
    glMaterialfv(GL_FRONT, GL_SPECULAR, face->specular);
    glMaterialf(GL_FRONT, GL_SHININESS, face->shininess);
    glColor3fv(face->diffuse);
    const vec3s first = sk_vec3_at(face->corners[0], 0);
    const vec3s own = glms_vec3_cross(glms_vec3_sub(sk_vec3_at(face->corners[1], 0), first),
                                      glms_vec3_sub(sk_vec3_at(face->corners[2], 0), first));
    glBegin(GL_TRIANGLES);
    for (int k = 0; k < 3; k++) {
        glNormal3fv(flat ? own.raw : face->normals[k]);
        glVertex3fv(face->corners[k]);
    }
    glEnd();
}

static void attach_storage(GLenum point, GLenum format)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, STUDIO_WIDTH, STUDIO_HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
}

static SkImage *draw_theirs(const Stage *stage, const char *flags)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext ours = eglGetCurrentContext();
    EGLContext theirs = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    g_assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, theirs));
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glClearColor(0.0f, 0.0f, 0.0f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_NORMALIZE);
    if (strstr(flags, "wireframe"))
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    else if (!strstr(flags, "no-lighting"))
        glEnable(GL_LIGHTING);
    set_camera_and_lights(stage);
    for (int i = 0; i < TRIANGLES; i++)
        draw_triangle(&stage->triangles[i], strstr(flags, "flat") != NULL);

    SkImage *picture = sk_image_new(STUDIO_WIDTH, STUDIO_HEIGHT, &(GError *){NULL});
    for (int y = 0; y < STUDIO_HEIGHT; y++)
        glReadPixels(0, STUDIO_HEIGHT - 1 - y, STUDIO_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     sk_image_pixel(picture, 0, y));
    g_assert_cmpuint(glGetError(), ==, GL_NO_ERROR);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, ours);
    eglDestroyContext(display, theirs);
    return picture;
}

static void test_matches(const void *flags)
{
    for (guint32 seed = 1; seed <= 4; seed++) {
        const Stage stage = make_stage(seed);
        g_autoptr(SkImage) ours = draw_ours(&stage, flags);
        g_autoptr(SkImage) theirs = draw_theirs(&stage, flags);
        /* Rounding may give a pixel on an edge to the other triangle. */
        g_assert_cmpuint(studio_differing(ours, theirs, 2), <=, 12);
        g_autoptr(SkImage) other = draw_ours(&stage, "--zoom=1.1");
        g_assert_cmpuint(studio_differing(other, theirs, 2), >, 5000);
    }
}

int main(int argc, char **argv)
{
    studio_init(&argc, &argv);
    g_test_add_data_func("/fixed-function/smooth", "--shading=smooth", test_matches);
    g_test_add_data_func("/fixed-function/flat", "--shading=flat", test_matches);
    g_test_add_data_func("/fixed-function/wireframe", "--shading=wireframe", test_matches);
    g_test_add_data_func("/fixed-function/unlit", "--no-lighting", test_matches);
    return studio_run();
}
