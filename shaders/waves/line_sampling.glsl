// Reading a field between its cells, along a line: column i of the pass is the point (x + i dx, y + i dy).
#define LINE float x, float y, float dx, float dy, float last_x, float last_y
#define LINE_SAMPLE(p) line_sample_at(p, x, y, dx, dy, last_x, last_y)

// The top left one of the four cells round a point, the point's place among them, and 1 if it is on the
// sheet.
RECORD(LineSample)
{
    whole_member left, top;
    member across, down, inside;
};

FN LineSample line_sample_at(cell p, LINE)
{
    real at_x = x + to_real(column(p)) * dx, at_y = y + to_real(column(p)) * dy;
    real near_x = clamp(at_x, 0.0f, last_x), near_y = clamp(at_y, 0.0f, last_y);
    real off = max(abs(at_x - near_x), abs(at_y - near_y));
    exact LineSample s;
    s.left = to_whole(near_x);
    s.top = to_whole(near_y);
    s.across = near_x - to_real(s.left);
    s.down = near_y - to_real(s.top);
    s.inside = select(off > 0.5f, 0.0f, 1.0f);
    return s;
}
