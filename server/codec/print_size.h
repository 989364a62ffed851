// The resolution that a saved picture states, which decides how large other programs print it.
#pragma once

// Dots per inch. It is 200, unless the picture is exactly an A4 or Letter page at some higher resolution.
int print_size_dpi(int width, int height);
