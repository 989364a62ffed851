// Every tool, one row each. server/sheet/ink/tools.c and the kernel in tools.glsl both expand this table.
// A tool's number is its place here, and keyframes store it, so add new rows at the end.
//
//   name     in events
//   radius   in tools.c: its size, from how it is held
//   fill     in tools.c: the paint that it holds, from a colour
//   contact  in tools.c: how deep into the paper's tooth it reaches
//   fringe   pixels beyond its radius that its ragged edge may reach
//   cover    in tool_covers.glsl: how much of a pixel it covers
//   effect   in tools.glsl: what it does to that pixel
//   flags    any of these:

#define TOOL_BLOTS 1    // its mark grows while it rests
#define TOOL_STIRS 2    // it can start currents, and carries paint in a reservoir
#define TOOL_AGITATES 4 // it agitates the water or calms it: see dispersion.glsl
#define TOOL_EDGED 8    // it has a straight edge, and so an angle
#define TOOL_MASKS 16   // its marks are masking fluid
#define TOOL_SALTS 32   // its marks are salt
#define TOOL_UNMASKS 64 // masking fluid does not stop it
#define TOOL_FINE 128   // it is no wider on a sheet that is more than 1080 high
#define TOOL_BRUSHES (TOOL_STIRS | TOOL_AGITATES)

// clang-format off
#define INK_TOOL_TABLE(TOOL)                                                                     \
    TOOL(pen,     nib_radius,    fill_ink,    pen_contact,      1,  nib_cover,     draw_soluble, \
         TOOL_BLOTS | TOOL_AGITATES)                                                             \
    TOOL(brush,   brush_radius,  fill_brush,  brush_contact,    4,  brush_cover,   paint_wet,    \
         TOOL_BRUSHES)                                                                           \
    TOOL(liner,   nib_radius,    fill_liner,  liner_contact,    1,  nib_cover,     draw_fast,    \
         0)                                                                                      \
    TOOL(pencil,  pencil_radius, fill_pencil, pencil_contact,   1,  pencil_cover,  draw_fast,    \
         0)                                                                                      \
    TOOL(sponge,  brush_radius,  fill_none,   pressure_contact, 1,  sponge_cover,  soak_up,      \
         TOOL_AGITATES)                                                                          \
    TOOL(eraser,  eraser_radius, fill_none,   pressure_contact, 1,  eraser_cover,  erase,        \
         TOOL_UNMASKS)                                                                           \
    TOOL(flat,    flat_radius,   fill_brush,  brush_contact,    4,  flat_cover,    paint_wet,    \
         TOOL_BRUSHES | TOOL_EDGED)                                                              \
    TOOL(rigger,  rigger_radius, fill_rigger, brush_contact,    4,  brush_cover,   paint_wet,    \
         TOOL_BRUSHES | TOOL_FINE)                                                               \
    TOOL(spatter, spray_radius,  fill_brush,  pressure_contact, 2,  spatter_cover, paint_wet,    \
         TOOL_AGITATES)                                                                          \
    TOOL(mask,    mask_radius,   fill_none,   pressure_contact, 2,  mask_cover,    seal_paper,   \
         TOOL_MASKS)                                                                             \
    TOOL(salt,    spray_radius,  fill_none,   pressure_contact, 30, salt_cover,    do_nothing,   \
         TOOL_SALTS | TOOL_AGITATES)                                                             \
    TOOL(dryer,   spray_radius,  fill_none,   pressure_contact, 1,  dryer_cover,   dry_up,       \
         0)

// Each cover and each effect that the table names.
#define INK_COVERS(EACH_OF) \
    EACH_OF(nib_cover) EACH_OF(brush_cover) EACH_OF(pencil_cover) EACH_OF(sponge_cover) EACH_OF(eraser_cover) \
    EACH_OF(flat_cover) EACH_OF(spatter_cover) EACH_OF(mask_cover) EACH_OF(salt_cover) EACH_OF(dryer_cover)
#define INK_EFFECTS(EACH_OF) \
    EACH_OF(draw_soluble) EACH_OF(draw_fast) EACH_OF(paint_wet) EACH_OF(soak_up) EACH_OF(erase) \
    EACH_OF(seal_paper) EACH_OF(dry_up) EACH_OF(do_nothing)
// clang-format on
