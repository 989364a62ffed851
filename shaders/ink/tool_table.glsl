// Every tool, one row each. server/sheet/ink/tools.c and the kernel in tools.glsl both expand this table.
// A tool's number is its place here, and keyframes store it, so add new rows at the end.
//
//   name     in events
//   radius   in tools.c: its size, from pressure and speed
//   fill     in tools.c: the paint that it holds, from a colour
//   contact  in tools.c: how deep into the paper's tooth it reaches
//   fringe   pixels beyond its radius that its ragged edge may reach
//   blots    1 if its mark grows while it rests
//   stirs    1 if it can start currents, and carries paint in a reservoir
//   agitates 1 if it agitates the water or calms it: see dispersion.glsl
//   cover    in tools.glsl: how much of a pixel it covers
//   effect   in tools.glsl: what it does to that pixel

// clang-format off
#define INK_TOOL_TABLE(TOOL)                                                                             \
    TOOL(pen,    nib_radius,    fill_ink,    pen_contact,      1, 1, 0, 1, nib_cover,    draw_soluble)   \
    TOOL(brush,  brush_radius,  fill_brush,  brush_contact,    4, 0, 1, 1, brush_cover,  paint_wet)      \
    TOOL(liner,  nib_radius,    fill_ink,    liner_contact,    1, 0, 0, 0, nib_cover,    draw_fast)      \
    TOOL(pencil, pencil_radius, fill_pencil, pencil_contact,   1, 0, 0, 0, pencil_cover, draw_fast)      \
    TOOL(sponge, brush_radius,  fill_none,   pressure_contact, 1, 0, 0, 1, sponge_cover, soak_up)        \
    TOOL(eraser, eraser_radius, fill_none,   pressure_contact, 1, 0, 0, 0, eraser_cover, erase)
// clang-format on
