// What probes, screens and sections read. The sheet lies `margin` cells inside the field.
#define FIELD_AT(right, below) gather(field, s.left + margin + right, s.top + margin + below)

VOID_FN sample_line(cell p, source field, target instrument_data, LINE, int margin)
{
    LineSample s = LINE_SAMPLE(p);
    real upper = lerp(FIELD_AT(0, 0), FIELD_AT(1, 0), s.across),
         lower = lerp(FIELD_AT(0, 1), FIELD_AT(1, 1), s.across);
    real r = s.inside * lerp(upper, lower, s.down);
    put(instrument_data, p, r);
}
