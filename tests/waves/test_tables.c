// The units and number formats of the instruments' tables.
#include "base/memory.h"
#include "script.h"
#include "sheet/waves/files/csv_export.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// A sheet with a probe and a screen, after one tick.
static struct sheet *open_measured(struct compute *compute, const char *kind, const char *settings)
{
    struct sheet *sheet = script_open(compute, kind, 64, 32);
    script_do(sheet, "'op':'set',%s", settings);
    script_do(sheet, "'op':'probe','id':1,'x':2,'y':3");
    script_do(sheet, "'op':'screen','id':2,'x':32,'y':16,'length':64");
    script_do(sheet, "'op':'down','x':4,'y':4");
    script_do(sheet, "'op':'up'");
    script_run(sheet, 1);
    return sheet;
}

// The probes' table and then the screen's, until the next call.
static const char *tables_of(struct sheet *sheet, struct csv_format format)
{
    static struct buffer csv;
    struct error error;
    csv.size = 0;
    assert_true(csv_export_probes(sheet->state, format, &csv, &error));
    assert_true(csv_export_screen(sheet->state, format, &csv, &error));
    buffer_append(&csv, "", 1);
    return (const char *)csv.bytes;
}

static void every_column_names_its_unit(void **state)
{
    static const struct {
        const char *kind, *settings;
        enum unit_system units;
        const char *probes, *screen;
    } CASES[] = {
        {"ripple", "'waves':'light'", UNITS_NATIVE, "time (steps),height at x=2 y=3\r\n1,",
         "from centre (cells),x,y,intensity\r\n-31.875,0.125,16,"},
        {"ripple", "'cell':5", UNITS_SI, "time (steps),height (relative) at x=2 cells y=3 cells\r\n1,",
         "from centre (cells),x (cells),y (cells),intensity (relative)\r\n-31.875,"},
        {"ripple", "'waves':'water','step_time':0.01", UNITS_SHOWN,
         BYTE_ORDER_MARK "time (s),height (relative) at x=0.4 cm y=0.6 cm\r\n0.01,", "\r\n-6.375,0.025,3.2,"},
        {"ripple", "'waves':'sound','cell':0.02,'step_time':3e-5", UNITS_SHOWN,
         "time (ms),pressure (relative) at x=0.04 m y=0.06 m\r\n0.03,", "from centre (m),"},
        {"ripple", "'waves':'light','cell':1e-9,'step_time':1.66782e-18", UNITS_SHOWN,
         "time (fs),field (relative) at x=0.002 µm y=0.003 µm\r\n0.00166782,", "x (µm),y (µm),"},
        {"ripple", "'waves':'light','cell':1.23456e-9,'step_time':1.66782e-18", UNITS_SI,
         "time (s),field (relative) at x=2.46912e-09 m y=3.70368e-09 m\r\n1.66782e-18,", "x (m),y (m),"},
        {"water", "'cell':0.01", UNITS_SHOWN, "time (s),height (cm) at x=2 cm y=3 cm\r\n",
         "y (cm),intensity (cm^2)\r\n-31.875,"},
        {"water", "'cell':1", UNITS_SHOWN, "height (m) at x=2 m y=3 m\r\n", "y (m),intensity (m^2)\r\n"},
        {"quantum", "'particle':'electron'", UNITS_NATIVE, "time,density at x=2 y=3\r\n0.75,",
         "from centre (cells),x,y,probability,hits\r\n"},
        {"quantum", "'particle':'electron','steps':4,'cell':1e-9", UNITS_SHOWN,
         "time (fs),density (1/nm^2) at x=2 nm y=3 nm\r\n8.63799", "y (nm),probability,hits\r\n"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct sheet *sheet = open_measured(*state, CASES[i].kind, CASES[i].settings);
        const char *tables = tables_of(sheet, (struct csv_format){.units = CASES[i].units});
        assert_contains(tables, CASES[i].probes);
        assert_contains(tables, CASES[i].screen);
        sheet_destroy(sheet);
    }
}

static void a_decimal_comma_replaces_every_point(void **state)
{
    struct sheet *sheet = open_measured(*state, "water", "'cell':0.0025");
    char row[80];
    snprintf(row, sizeof row, "\r\n0,01666666667;%.7g\r\n", 100 * script_cell(sheet, "height", 2, 3));
    *strchr(row, '.') = ',';
    const char *tables = tables_of(sheet, (struct csv_format){UNITS_SHOWN, CSV_SEMICOLON, CSV_DECIMAL_COMMA});
    assert_contains(tables, "time (s);height (cm) at x=0,5 cm y=0,75 cm\r\n");
    assert_contains(tables, row);
    assert_contains(tables, "\r\n-7,96875;0,03125;4;");
    assert_null(strchr(tables, '.'));
    assert_contains(tables_of(sheet, (struct csv_format){.separator = CSV_TAB}), "(m)\tx\ty\t");
    sheet_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_column_names_its_unit),
        cmocka_unit_test(a_decimal_comma_replaces_every_point),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
