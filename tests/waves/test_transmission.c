// Where a packet counts as transmitted.
#include <stdlib.h>

#include "script.h"
#include "sheet/waves/wave.h"

static double transmitted(struct sheet *sheet)
{
    struct instrument_values *values = readings_read_now(sheet->state);
    double share = values->instrument_data[ROW_TOTALS][TOTAL_TRANSMITTED];
    free(values);
    return share;
}

static int last_barrier(const struct sheet *sheet)
{
    const struct wave *wave = sheet->state;
    return wave->physics->last_barrier(wave);
}

static void it_is_counted_past_the_barrier_wherever_that_stands(void **state)
{
    struct sheet *sheet = script_open(*state, "quantum", 512, 8);
    script_do(sheet, "'op':'set','edge':'periodic','steps':32");
    script_do(sheet, "'op':'potential','id':1,'x':227.5,'y':4,'angle':90,'thickness':4,'level':0.26");
    script_do(sheet, "'op':'section','id':2,'x':127.5,'y':4,'length':256");
    script_do(sheet, "'op':'packet','x':100,'y':4,'sigma':12,'kx':0.6");
    script_run(sheet, 13);
    check_near("past the section's centre, short of the barrier", transmitted(sheet), 0, 1e-4);
    script_run(sheet, 27);
    check_share("afterwards", transmitted(sheet), 0.1378, 0.05);
    script_do(sheet, "'op':'section','id':2,'x':400");
    check_share("wherever the section is", transmitted(sheet), 0.1378, 0.05);
    sheet_destroy(sheet);
}

static void the_last_barrier_ahead_of_the_packet_counts(void **state)
{
    struct sheet *sheet = script_open(*state, "quantum", 128, 64);
    script_do(sheet, "'op':'section','id':9,'x':64,'y':32");
    script_do(sheet, "'op':'packet','x':40,'y':32,'sigma':6,'kx':0.6");
    script_do(sheet, "'op':'potential','id':1,'shape':'trap','x':100,'y':32");
    script_do(sheet, "'op':'potential','id':2,'x':10,'y':32,'angle':90");
    script_do(sheet, "'op':'potential','id':3,'x':100,'y':60");
    assert_int_equal(last_barrier(sheet), 0); // a trap, one behind, and one that it flies along
    script_do(sheet, "'op':'potential','id':4,'x':80,'y':32,'angle':-70");
    script_do(sheet, "'op':'potential','id':5,'shape':'disc','x':70,'y':32,'length':10,'width':10");
    assert_int_equal(last_barrier(sheet), 4);
    script_do(sheet, "'op':'potential','id':5,'length':30");
    assert_int_equal(last_barrier(sheet), 5);
    script_do(sheet, "'op':'fire','kx':-0.6");
    assert_int_equal(last_barrier(sheet), 2);
    sheet_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_counted_past_the_barrier_wherever_that_stands),
        cmocka_unit_test(the_last_barrier_ahead_of_the_packet_counts),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
