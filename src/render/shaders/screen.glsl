// One triangle over the whole target, at the far plane.

#ifdef VERTEX
out vec2 screen;

void main()
{
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(screen * 2.0 - 1.0, 1.0, 1.0);
}
#else
in vec2 screen;
out vec4 result;
#endif
